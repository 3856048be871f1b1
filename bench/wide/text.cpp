// Wrapping, markup and rich text, for each character.
#include "wide/wide.hpp"

#include <troupe/context/context.hpp>
#include <troupe/text/utf8.hpp>
#include <troupe/ui/rich_text.hpp>

namespace troupe::bench {
namespace {

constexpr std::string_view plain_speech = "Five boxing wizards jump quickly. ";
constexpr std::string_view marked_speech =
    "Five [color=gold]boxing[/] wizards [wave]jump[/] quickly. ";
constexpr TextStyle speech_style{.width = 600};

struct Page {
    Context ctx;
    Image image{{640, 360}, black};
    Canvas canvas{image};
    std::string source;
    Text text;
    RichText rich;
};

/// Of `size` sentences.
Subject on_page(std::string name, std::string_view sentence, void (*call)(Page&)) {
    return {std::move(name), [=](int size) {
                const auto page = std::make_shared<Page>();
                for (int i = 0; i < size; ++i) page->source += sentence;
                page->text = markup(page->source);
                page->rich = RichText(page->ctx, page->text, speech_style);
                return Job{[=] { call(*page); },
                           static_cast<double>(to_utf32(page->text.plain()).size())};
            }};
}

WideCases rich_text_cases() {
    const auto wrap = [](Page& page) { wrap_text(page.source, speech_style); };
    const auto draw = [](Page& page) { page.rich.draw(page.canvas, {}, {.seconds = 1}); };
    const Subject wrapped = on_page("wrapping English", plain_speech, wrap);
    const Subject plain = on_page("plain text", plain_speech, [](Page& page) {
        page.canvas.text({}, page.source, speech_style);
    });
    const auto outline = [](Page& page) {
        page.canvas.text({}, page.source, {.width = 600, .outline = black});
    };
    const auto lay_out = [](Page& page) {
        page.rich = RichText(page.ctx, page.text, speech_style);
    };
    return {
        {on_page("wrapping Russian", "Съешь же ещё этих мягких булок. ", wrap), wrapped, 10},
        {on_page("wrapping Japanese", "北の門は閉じた。鍵を探して、「灯台」へ行け！", wrap),
         wrapped, 10},
        {on_page("an outline", plain_speech, outline), plain, 10},
        {on_page("reading markup", marked_speech, [](Page& page) { markup(page.source); }), plain,
         10},
        {on_page("laying out rich text", marked_speech, lay_out), plain, 10},
        {on_page("drawing rich text", marked_speech, draw), plain, 10},
        {on_page("the same with prompts", "Press [action=jump/] to jump quickly. ", draw), plain,
         10},
    };
}

const WideTopic rich_text_topic("wrapping and rich text", rich_text_cases);

} // namespace
} // namespace troupe::bench
