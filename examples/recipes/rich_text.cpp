// A speech with colour, motion, pauses, a picture and the player's own button, typed page by page.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Toll {
    std::vector<RichText> pages;
    std::size_t page = 0;
    Typewriter writer;
    TROUPE_FIELDS(pages, page, writer)

    explicit Toll(Context& ctx) {
        const std::string name = "[b]Zoé"; // whatever a player types stays text
        const Text speech =
            markup("Halt, [color=gold]{0}[/color]![pause=300/] This bridge is "
                   "[wave][color=cyan]haunted[/], "
                   "and the toll is [picture=coin.png/] [plural value={1} one=\"a coin\" other=\"% "
                   "coins\"/]. "
                   "Press [action=jump/] to pay, or [shake][outline=red]swim for it[/]!\n\n"
                   "[speed=0.3]Mind the gap.[/speed]",
                   name, 3);
        pages = RichText(ctx, speech, {.width = 180, .shadow = black}).pages(70);
        writer = Typewriter(pages[page]);
    }

    void tick(Context& ctx) {
        writer.tick(ctx);
        if (!ctx.input().pressed("jump")) return;
        if (!writer.done()) return writer.finish();
        page = (page + 1) % pages.size();
        writer = Typewriter(pages[page]);
    }

    void draw(Canvas& canvas) const {
        Theme{}.draw_panel(canvas, {6, 20, 196, 80});
        writer.draw(canvas, {14, 28});
    }
};

int main(int argc, char** argv) {
    return run<Toll>({.title = "Rich text", .size = {208, 117}, .background = rgb(0x2b2848)}, argc,
                     argv);
}
