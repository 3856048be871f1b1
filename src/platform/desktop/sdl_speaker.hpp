#pragma once

#include <SDL.h>

#include <functional>
#include <span>

namespace troupe::detail {

/// The default sound device, whichever that is by now. SDL converts to whatever it needs.
class SdlSpeaker {
public:
    explicit SdlSpeaker(std::function<void(std::span<float>)> fill);
    SdlSpeaker(const SdlSpeaker&) = delete;
    SdlSpeaker& operator=(const SdlSpeaker&) = delete;
    ~SdlSpeaker();

    /// Whether there is a sound system, though it may have no device yet.
    bool has_driver() const { return has_driver_; }
    void handle(const SDL_Event& event);
    /// In each frame: opens a device in place of one that was lost.
    void keep_open();

private:
    void open();
    void discard_until(Uint64 now);

    std::function<void(std::span<float>)> fill_;
    bool has_driver_;
    SDL_AudioDeviceID device_ = 0;

    // In milliseconds.
    Uint64 opened_at_ = 0;
    Uint64 discarded_until_ = SDL_GetTicks64();
    Uint64 next_try_ = ~Uint64{0};
    Uint64 wait_ = 0;
};

} // namespace troupe::detail
