#include "fuzz.hpp"

#include <troupe/ui/rich_text.hpp>

void troupe::fuzz::try_input(std::string_view bytes) {
    if (markup(escape_markup(bytes)) != Text(bytes)) std::abort();
    wrap_text(bytes, {.width = 20});
    placeholders_in(bytes);
    const std::array<TextArgument, 3> arguments{21, named("name", "[a]{0}%"), markup("[b]x[/b]")};
    const Text text = read_markup(bytes, arguments, {.language = "ru", .speaker = true});

    Context ctx;
    Image frame({48, 32});
    Canvas canvas(frame);
    for (const RichText& page : RichText(ctx, text.part(1), {.width = 45}).pages(30)) {
        Typewriter writer(page, 600);
        writer.tick(ctx);
        writer.typed();
        writer.finish();
        writer.reached();
        writer.draw(canvas, {});
    }
}
