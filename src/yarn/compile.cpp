#include "yarn/build.hpp"

#include <troupe/core/names.hpp>

#include <fmt/core.h>

namespace troupe::yarn {
namespace {

void link_nodes(Build& build) {
    Program& program = build.program;
    for (const Build::Mention& mention : build.mentions) {
        if (build.has_given_up()) return;
        if (mention.instruction != none) {
            build.attempt(mention.place, [&] {
                const Node& node = program.node(mention.title);
                program.code[mention.instruction].operand =
                    static_cast<Index>(&node - program.nodes.data());
            });
        } else if (!program.node_names.contains(mention.title)) {
            build.note(mention.place,
                       "there is no node " + quote(mention.title) + ", so it is never visited");
        }
    }
}

// A shadow is a second use of a line, with the same translation.
void link_shadow(Line& shadow, const Line* source) {
    if (source == nullptr) throw Error("#" + shadow.id + " names no #line: tag");
    if (!source->text.values.empty() || !source->speaker.values.empty())
        throw Error("a line with an {expression} cannot have a shadow");
    if (shadow.text.pattern != source->text.pattern ||
        shadow.speaker.pattern != source->speaker.pattern)
        throw Error("a shadow must have the same text as #" + source->id);
    shadow.id = source->id;
}

void link_lines(Build& build) {
    std::map<std::string, const Line*> tagged;
    for (const Line& line : build.program.lines) {
        if (!line.id.starts_with("line:")) continue;
        const auto [entry, is_new] = tagged.emplace(line.id, &line);
        if (is_new) continue;
        build.fault(line.place, fmt::format("#{} is also used at {}", one_line(line.id),
                                            build.program.where(entry->second->place)));
    }
    for (Line& line : build.program.lines) {
        if (!line.id.starts_with("shadow:")) continue;
        const auto source = tagged.find("line" + line.id.substr(line.id.find(':')));
        build.attempt(line.place, [&] {
            link_shadow(line, source != tagged.end() ? source->second : nullptr);
        });
    }
}

} // namespace

Build compile(std::span<const YarnFile> project) {
    Build build;
    std::size_t bytes = 0;
    for (const YarnFile& file : project) {
        parse_file(build, file);
        bytes += file.text.size();
        if (bytes > max_project_bytes) {
            if (build.faults == 0)
                build.fault({build.place.file, 1}, "takes its project past the limit of 64 MB");
            return build;
        }
    }
    check_types(build);
    link_nodes(build);
    link_lines(build);
    return build;
}

} // namespace troupe::yarn
