#include "platform/desktop/sdl_speaker.hpp"

#include <troupe/platform/platform.hpp>

#include <algorithm>
#include <array>

namespace troupe::detail {
namespace {

// Between tries, in milliseconds. A sound server that restarts sends no word when it is back.
constexpr Uint64 shortest_wait = 100;
constexpr Uint64 longest_wait = 5000;

} // namespace

SdlSpeaker::SdlSpeaker(std::function<void(std::span<float>)> fill)
    : fill_(std::move(fill)), has_driver_(SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
    if (has_driver_) open();
}

SdlSpeaker::~SdlSpeaker() {
    if (device_ != 0) SDL_CloseAudioDevice(device_);
}

void SdlSpeaker::handle(const SDL_Event& event) {
    if (event.type == SDL_AUDIODEVICEADDED && event.adevice.iscapture == 0 && device_ == 0)
        next_try_ = 0;
}

void SdlSpeaker::keep_open() {
    const Uint64 now = SDL_GetTicks64();
    if (device_ != 0) {
        // SDL stops a device that it has lost, and leaves it to be closed.
        if (SDL_GetAudioDeviceStatus(device_) != SDL_AUDIO_STOPPED) return;
        SDL_CloseAudioDevice(device_);
        device_ = 0;
        discarded_until_ = now;
        if (wait_ == 0 || now - opened_at_ > longest_wait) wait_ = shortest_wait;
        next_try_ = now + wait_;
    }
    if (!has_driver_) return;
    discard_until(now);
    if (now < next_try_) return;
    // A machine that never had a device is tried again only when one is added.
    wait_ = std::min(2 * wait_, longest_wait);
    next_try_ = wait_ > 0 ? now + wait_ : ~Uint64{0};
    open();
}

// Or all that was played meanwhile would be heard at once.
void SdlSpeaker::discard_until(Uint64 now) {
    constexpr Uint64 length = 10;
    std::array<float, 2 * length * speaker_rate / 1000> unheard{};
    discarded_until_ = std::max(discarded_until_, now - std::min<Uint64>(now, 1000));
    for (; discarded_until_ + length <= now; discarded_until_ += length) fill_(unheard);
}

void SdlSpeaker::open() {
    SDL_AudioSpec wanted{};
    wanted.freq = speaker_rate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = 2;
    wanted.samples = 512; // 11 ms
    wanted.userdata = this;
    wanted.callback = [](void* self, Uint8* bytes, int size) {
        static_cast<SdlSpeaker*>(self)->fill_(
            {reinterpret_cast<float*>(bytes), size / sizeof(float)});
    };
    device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    opened_at_ = SDL_GetTicks64();
    if (device_ != 0) SDL_PauseAudioDevice(device_, 0);
}

} // namespace troupe::detail
