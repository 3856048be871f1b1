// A name, typed with any layout or input method, or pasted. Enter signs, and then begins again.
#include <troupe/troupe.hpp>

using namespace troupe;

struct GuestBook {
    static constexpr Area field{44, 38, 120, 15};

    TextEdit name{16};
    std::string guest;
    bool is_open = true;
    TROUPE_FIELDS(name, guest, is_open)

    void tick(Context& ctx) {
        const Input input = ctx.input();
        if (!is_open) {
            is_open = input.pressed("start") || input.released("click");
        } else if (name.apply(input.typing()) == EditKey::enter) {
            guest = name.text();
            name.set_text("");
            is_open = false;
        }
        if (is_open) ctx.ask_for_text(field); // in every tick, for as long as it is wanted
    }

    void draw(Canvas& canvas) const {
        const Color gold = rgb(0xffd166);
        canvas.text({104, 22}, is_open ? "Who goes there?" : "Press " + prompt("start").name,
                    {.align = Align::center});
        canvas.fill_rect(field, rgb(0x1f1b2e));
        const std::string left = std::string(name.before_caret()) + name.composing();
        const Point at = field.corner() + Point{4, 2};
        canvas.text(at, left + std::string(name.after_caret()));
        if (is_open) canvas.fill_rect({at.x + measure_text(left).width, at.y, 1, 11}, gold);
        if (!guest.empty())
            canvas.text({104, 76}, "Welcome, " + guest, {.color = gold, .align = Align::center});
    }
};

int main(int argc, char** argv) {
    return run<GuestBook>({.title = "Typing", .size = {208, 117}, .background = rgb(0x2b2848)},
                          argc, argv);
}
