#pragma once

#include <SDL.h>

#include <functional>
#include <span>

namespace troupe::detail {

/// The default sound device. SDL converts to whatever it needs.
class SdlSpeaker {
public:
    explicit SdlSpeaker(std::function<void(std::span<float>)> fill);
    SdlSpeaker(const SdlSpeaker&) = delete;
    SdlSpeaker& operator=(const SdlSpeaker&) = delete;
    ~SdlSpeaker();

    bool is_open() const { return device_ != 0; }

private:
    std::function<void(std::span<float>)> fill_;
    SDL_AudioDeviceID device_ = 0;
};

} // namespace troupe::detail
