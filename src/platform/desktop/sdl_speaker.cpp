#include "platform/desktop/sdl_speaker.hpp"

#include <troupe/platform/platform.hpp>

namespace troupe::detail {

SdlSpeaker::SdlSpeaker(std::function<void(std::span<float>)> fill) : fill_(std::move(fill)) {
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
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
    if (is_open()) SDL_PauseAudioDevice(device_, 0);
}

SdlSpeaker::~SdlSpeaker() {
    if (is_open()) SDL_CloseAudioDevice(device_);
}

} // namespace troupe::detail
