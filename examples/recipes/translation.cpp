// A stall in three languages. Up and down count apples, and X changes the language.
// A language model made the translations, which are in translation/translations.
#include <troupe/troupe.hpp>

using namespace troupe;

struct Stall {
    std::string name = "Zoé";
    int apples = 1;
    TROUPE_FIELDS(name, apples)

    void tick(Context& ctx) {
        apples += int{ctx.input().pressed("up")} - int{apples > 0 && ctx.input().pressed("down")};
        if (!ctx.input().pressed("action")) return;
        // Options has a row that does this.
        const std::vector<Language> all = ctx.languages();
        const auto next = std::ranges::find(all, ctx.language(), &Language::tag) + 1;
        ctx.set_language((next != all.end() ? *next : all.front()).tag);
    }

    // The state has no translated text, so all of it changes with the language.
    void draw(Canvas& canvas, const Context& ctx) const {
        // Translators: {0} is the player's name.
        RichText(ctx, ctx.tr("Hello, [color=gold]{0}[/color]!", name)).draw(canvas, {10, 8});
        canvas.text({10, 24},
                    ctx.tr_plural("You have {0} apple.", "You have {0} apples.", apples).plain());
        canvas.text({10, 40}, ctx.tr_in("a shop's sign", "Open").plain(), {.color = rgb(0x80d070)});
        for (int x = 10; const Language& language : ctx.languages()) {
            const bool is_chosen = language.tag == ctx.language();
            canvas.text({x, 70}, language.name, {.color = is_chosen ? white : rgb(0x8a86a8)});
            x += measure_text(language.name).width + 10;
        }
    }
};

int main(int argc, char** argv) {
    return run<Stall>({.title = "Stall", .size = {160, 90}, .background = rgb(0x2b2848)}, argc,
                      argv);
}
