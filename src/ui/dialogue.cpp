#include <troupe/ui/dialogue.hpp>

#include <troupe/text/utf8.hpp>

namespace troupe {
namespace {

constexpr int lines_a_page = 3;
constexpr int inset = 14; // of the text from the canvas's sides

bool wants_next(const Input& input) {
    for (int player = 0; player < std::ssize(input.frame().players); ++player) {
        for (const char* action : {"jump", "action", "start", "click"}) {
            if (input.pressed(action, player)) return true;
        }
    }
    return false;
}

} // namespace

DialogueBox::DialogueBox(Context& ctx, std::string speaker, std::string_view text, Theme theme)
    : speaker_(std::move(speaker)), theme_(std::move(theme)) {
    int lines = lines_a_page;
    const int width = ctx.size().width * (theme_.detailed ? ctx.detail() : 1);
    const TextStyle style{.width = std::max(width - 2 * inset - 8, 1), .font = theme_.font};
    for (const std::string_view line : wrap_text(text, style)) {
        if (line.empty()) {
            lines = lines_a_page;
        } else if (lines++ == lines_a_page) {
            pages_.emplace_back(line);
            lines = 1;
        } else {
            pages_.back().append("\n").append(line);
        }
    }
}

void DialogueBox::tick(Context& ctx) {
    if (done()) return;
    const std::string& page = pages_[page_];
    std::string_view rest = std::string_view(page).substr(shown_);
    if (!wants_next(ctx.input().for_menus())) {
        if (rest.empty()) return;
        if (take_character(rest) == ' ' && !theme_.move_sound.empty())
            ctx.play(theme_.move_sound, {.gain = 0.5});
        shown_ = page.size() - rest.size();
    } else if (!rest.empty()) {
        shown_ = page.size();
    } else {
        ++page_;
        shown_ = 0;
    }
}

void DialogueBox::draw(Canvas& canvas) const {
    if (done()) return;
    Canvas box = theme_.detailed ? canvas.detailed() : canvas;
    const int line = theme_.line_height();
    const int height = (lines_a_page + (speaker_.empty() ? 0 : 1)) * line + 12;
    const Area panel{inset - 8, box.size().height - height - 4, box.size().width - 2 * (inset - 8),
                     height};
    theme_.draw_panel(box, panel);
    box.text({inset, panel.y + 6}, speaker_, theme_.style(theme_.accent));
    box.text({inset, panel.bottom() - 6 - lines_a_page * line},
             std::string_view(pages_[page_]).substr(0, shown_), theme_.style(theme_.text));
    for (int row = 0; row < 3 && shown_ == pages_[page_].size(); ++row)
        box.fill_rect({panel.right() - 12 + row, panel.bottom() - 9 + row, 5 - 2 * row, 1},
                      theme_.accent);
}

} // namespace troupe
