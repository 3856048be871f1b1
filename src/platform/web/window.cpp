#include <troupe/platform/platform.hpp>

#include "platform/web/page.hpp"

namespace troupe {
namespace {

// The page calls these after `main` has returned.
std::function<std::optional<int>()> next_frame;
std::function<void(std::span<float>)> fill_sound;

class Page final : public Platform {
public:
    explicit Page(const WindowDef& def) {
        page::open_canvas(def.title.data(), def.title.size(), def.size.width, def.size.height);
    }
    Page(const Page&) = delete;
    Page& operator=(const Page&) = delete;
    ~Page() override { fill_sound = nullptr; }

    WindowState poll(InputCollector& input) override {
        for (page::Event event; page::next_event(&event);) handle(event, input);
        return {.minimised = hidden_};
    }
    void present(const Image& frame) override { page::show_frame(frame.pixels().data()); }
    // The browser paces the frames, and nothing may sleep.
    int refresh_rate() const override { return 0; }

    bool start_sound(const std::function<void(std::span<float>)>& fill) override {
        fill_sound = fill;
        return true;
    }
    int run(const std::function<std::optional<int>()>& frame) override {
        next_frame = frame;
        return 0;
    }

private:
    void handle(const page::Event& event, InputCollector& input) {
        using Kind = page::Event::Kind;
        const auto [kind, a, b, c] = event;
        switch (kind) {
        case Kind::key: return input.set_button(static_cast<Key>(a), b != 0);
        case Kind::button: return input.set_button(static_cast<Mouse>(a), b != 0);
        case Kind::mouse: return input.move_mouse({a, b});
        case Kind::wheel: return input.turn_wheel(a);
        case Kind::action: return input.set_action({std::uint64_t{1} << a}, 0, b != 0);
        case Kind::pad:
            return b != 0 ? input.connect_pad(a, std::to_string(a)) : input.disconnect_pad(a);
        case Kind::pad_button: return input.set_pad_button(a, static_cast<Pad>(b), c != 0);
        case Kind::pad_axis: return input.set_pad_axis(a, b, c / 1000.0);
        case Kind::blur: return input.release_all();
        case Kind::hidden: hidden_ = a != 0;
        }
    }

    bool hidden_ = false;
};

} // namespace

std::unique_ptr<Platform> open_window(const WindowDef& def) { return std::make_unique<Page>(def); }

/// -1 while the game goes on, and then its exit status.
extern "C" int TROUPE_TO_PAGE(troupe_frame)() {
    const std::optional<int> status = next_frame ? next_frame() : 0;
    if (status) next_frame = nullptr;
    return status.value_or(-1);
}

extern "C" const float* TROUPE_TO_PAGE(troupe_sound)(std::size_t frames) {
    static std::vector<float> samples;
    samples.assign(2 * frames, 0);
    if (fill_sound) fill_sound(samples);
    return samples.data();
}

} // namespace troupe
