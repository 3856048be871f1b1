#include "platform/desktop/sdl_pads.hpp"

#include <array>

namespace troupe::detail {

// The engine's buttons and axes are numbered as SDL's are.
static_assert(static_cast<int>(Pad::start) == SDL_CONTROLLER_BUTTON_START &&
              static_cast<int>(Pad::right) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT &&
              SDL_CONTROLLER_AXIS_RIGHTX == 2 && SDL_CONTROLLER_AXIS_TRIGGERLEFT == 4);

namespace {

PadFamily family_of(SDL_GameController* pad) {
    switch (SDL_GameControllerGetType(pad)) {
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5: return PadFamily::playstation;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_LEFT:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: return PadFamily::nintendo;
    default: return PadFamily::xbox;
    }
}

} // namespace

void SdlPads::set_hints() {
    // Buttons are places, as in a browser, and their names rely on that.
    SDL_SetHintWithPriority(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0", SDL_HINT_OVERRIDE);
    // Or a PlayStation pad cannot rumble over Bluetooth.
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI_PS4_RUMBLE, "1");
}

void SdlPads::rumble(SDL_JoystickID pad, const Rumble& rumble) {
    const auto found = pads_.find(pad);
    if (found == pads_.end()) return;
    const auto motor = [](double level) { return static_cast<Uint16>(rounded(level * 0xffff)); };
    SDL_GameControllerRumble(found->second.get(), motor(rumble.low), motor(rumble.high),
                             static_cast<Uint32>(rounded(rumble.seconds * 1000)));
}

void SdlPads::open(int device_index, InputCollector& input) {
    Handle pad(SDL_GameControllerOpen(device_index), SDL_GameControllerClose);
    if (!pad) return; // unplugged again already
    SDL_Joystick* joystick = SDL_GameControllerGetJoystick(pad.get());
    std::array<char, 33> model{};
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(joystick), model.data(),
                              static_cast<int>(model.size()));
    input.connect_pad(SDL_JoystickInstanceID(joystick), model.data(), family_of(pad.get()));
    pads_.try_emplace(SDL_JoystickInstanceID(joystick), std::move(pad));
}

void SdlPads::handle(const SDL_Event& event, InputCollector& input) {
    switch (event.type) {
    case SDL_CONTROLLERDEVICEADDED: open(event.cdevice.which, input); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        input.disconnect_pad(event.cdevice.which);
        pads_.erase(event.cdevice.which);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event.cbutton.button > SDL_CONTROLLER_BUTTON_DPAD_RIGHT) break;
        input.set_pad_button(event.cbutton.which, static_cast<Pad>(event.cbutton.button),
                             event.cbutton.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERAXISMOTION:
        input.set_pad_axis(event.caxis.which, event.caxis.axis, event.caxis.value / 32767.0);
        break;
    default: break;
    }
}

} // namespace troupe::detail
