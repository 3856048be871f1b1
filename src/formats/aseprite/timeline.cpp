#include "formats/aseprite/timeline.hpp"

#include <troupe/core/error.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <set>
#include <utility>

namespace troupe::formats::aseprite {
namespace {

constexpr std::size_t no_tag = SIZE_MAX;
/// Tags times layers, and slices times frames.
constexpr std::size_t most_pairings = std::size_t{1} << 22;

void check_pairings(std::size_t count) {
    if (count > most_pairings)
        throw Error(
            "its tags and slices, over all its layers and frames, pass the limit of 4,194,304");
}

/// Tags are listed sprite by sprite, by first frame, and the longer of two first.
bool must_be_of_next_sprite(const Animation& before, const Animation& tag) {
    return tag.first < before.first || (tag.first == before.first && tag.last > before.last);
}

/// The tags of one sprite.
struct TagGroup {
    std::size_t begin = 0;
    std::size_t end = 0;
    int last = 0;
};

std::vector<TagGroup> group_tags(const std::vector<Animation>& tags, bool split_at_zero) {
    std::vector<TagGroup> groups;
    for (std::size_t i = 0; i < tags.size(); ++i) {
        if (i == 0 || must_be_of_next_sprite(tags[i - 1], tags[i]) ||
            (split_at_zero && tags[i].first == 0)) {
            groups.push_back({i, i, tags[i].last});
        }
        groups.back().end = i + 1;
        groups.back().last = std::max(groups.back().last, tags[i].last);
    }
    return groups;
}

/// Gives each group the earliest sprite that it can have, keeping both in order. Empty if none can.
std::vector<std::size_t> earliest_sprites(const std::vector<TagGroup>& groups,
                                          const std::vector<int>& last_frames, bool exactly) {
    std::vector<std::size_t> chosen;
    for (std::size_t i = 0; i < last_frames.size() && chosen.size() < groups.size(); ++i) {
        const int wanted = groups[chosen.size()].last;
        if (exactly ? wanted == last_frames[i] : wanted <= last_frames[i]) chosen.push_back(i);
    }
    if (chosen.size() < groups.size()) chosen.clear();
    return chosen;
}

} // namespace

Timeline::Timeline(const std::vector<std::string>& frames, std::vector<Animation> tags,
                   const std::vector<std::string>& layers, bool tags_count_places)
    : tags_(std::move(tags)), strips_of_tag_(tags_.size()), unclear_(tags_.size()) {
    std::vector<std::string> tag_names;
    tag_names.reserve(tags_.size());
    for (const Animation& tag : tags_) tag_names.push_back(tag.name);
    // A lone layer is never worth naming, and may well be called as its sprite is.
    const WordFinder layer_finder = layers.size() > 1 ? WordFinder(layers) : WordFinder({});
    read_names(frames, WordFinder(tag_names), layer_finder);
    if (follow_tag_names()) return;
    read_names(frames, WordFinder({}), layer_finder);
    follow_titles(tags_count_places);
}

void Timeline::read_names(const std::vector<std::string>& frames, const WordFinder& tags,
                          const WordFinder& layers) {
    names_.clear();
    numbers_.clear();
    for (const std::string& frame : frames) {
        FrameName name = parse_frame_name(frame, tags, layers);
        const FrameName* before = names_.empty() ? nullptr : &names_.back();
        const bool goes_on = before != nullptr && before->title == name.title &&
                             before->layer == name.layer && before->tag == name.tag;
        // With the same name twice, a number in it is part of the title.
        if (goes_on && frame == frames[names_.size() - 1]) {
            if (names_.back().number) numbers_.back() = 0;
            names_.back().number = name.number = std::nullopt;
        }
        numbers_.push_back(name.number.value_or(goes_on ? numbers_.back() + 1 : 0));
        names_.push_back(std::move(name));
    }
}

std::vector<Timeline::Stretch> Timeline::stretches(bool split_at_tags) const {
    std::vector<Stretch> all;
    for (std::size_t i = 0; i < names_.size(); ++i) {
        if (i == 0 || numbers_[i] <= numbers_[i - 1] || names_[i].title != names_[i - 1].title ||
            names_[i].layer != names_[i - 1].layer ||
            (split_at_tags && names_[i].tag != names_[i - 1].tag)) {
            all.push_back({i, i});
        }
        ++all.back().end;
    }
    return all;
}

// Several sprites may each have an "idle". Their frames come in the same order as their tags.
std::vector<std::size_t> Timeline::tags_of_runs(const std::vector<Stretch>& runs) const {
    struct Namesakes {
        std::vector<std::size_t> tags;
        std::size_t present = 0;
        const Stretch* last_run = nullptr;
    };
    std::map<std::string_view, Namesakes> by_name;
    for (std::size_t i = 0; i < tags_.size(); ++i) by_name[tags_[i].name].tags.push_back(i);
    std::vector<std::size_t> found;
    for (const Stretch& run : runs) {
        const FrameName& name = names_[run.begin];
        if (name.tag.empty()) {
            found.push_back(no_tag);
            continue;
        }
        auto& [tags, present, last_run] = by_name.at(name.tag);
        if (last_run != nullptr && present + 1 < tags.size()) {
            const std::size_t last = last_run->end - 1;
            const bool restarts = name.layer == names_[last].layer &&
                                  (numbers_[run.begin] <= numbers_[last] ||
                                   numbers_[run.begin] > tags_[tags[present]].last + 1);
            if (name.title != names_[last].title || restarts) ++present;
        }
        last_run = &run;
        found.push_back(tags[present]);
    }
    return found;
}

// False if no name holds a tag, or only by chance, as when "run.aseprite" has a tag "run".
bool Timeline::follow_tag_names() {
    const std::vector<Stretch> runs = stretches(true);
    const std::vector<std::size_t> tag_of = tags_of_runs(runs);
    const auto unnamed = static_cast<std::size_t>(std::ranges::count(tag_of, no_tag));
    if (unnamed == runs.size()) return false;
    const auto shift = [&](std::size_t run, Numbering numbering) {
        const bool counts_in_tag = numbering.from_tag || !names_[runs[run].begin].number;
        const int base = names_[runs[run].begin].number ? numbering.base : 0;
        return (counts_in_tag && tag_of[run] != no_tag ? tags_[tag_of[run]].first : 0) - base;
    };
    const auto fits = [&](Numbering numbering) {
        for (std::size_t i = 0; i < runs.size(); ++i) {
            if (tag_of[i] == no_tag) continue;
            if (numbers_[runs[i].begin] + shift(i, numbering) < tags_[tag_of[i]].first ||
                numbers_[runs[i].end - 1] + shift(i, numbering) > tags_[tag_of[i]].last) {
                return false;
            }
        }
        return true;
    };
    // {frame}, {tagframe}, {frame1} and {tagframe1}.
    const std::array<Numbering, 4> numberings{{{false, 0}, {true, 0}, {false, 1}, {true, 1}}};
    const auto numbering = std::ranges::find_if(numberings, fits);
    const bool all_named = unnamed == 0 && std::set(tag_of.begin(), tag_of.end()).size() > 1;
    if (numbering == numberings.end() && (!all_named || names_[0].is_default)) return false;
    // If a tag takes up all of some names and not of others, it is some sprite's title.
    if (names_[0].is_default &&
        std::ranges::any_of(names_, [](const FrameName& name) { return name.title.empty(); }) &&
        std::ranges::any_of(names_, [](const FrameName& name) { return !name.title.empty(); })) {
        return false;
    }
    for (std::size_t i = 0; i < runs.size(); ++i) {
        for (std::size_t place = runs[i].begin; place < runs[i].end; ++place) {
            // Where the numbers fit no rule, the names alone still say whose frames they are.
            numbers_[place] =
                numbering != numberings.end()
                    ? numbers_[place] + shift(i, *numbering)
                    : tags_[tag_of[i]].first + static_cast<int>(place - runs[i].begin);
        }
    }
    strips_ = stretches(false);
    std::size_t strip = 0;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        while (strips_[strip].end <= runs[i].begin) ++strip;
        if (tag_of[i] == no_tag) continue;
        std::vector<std::size_t>& own = strips_of_tag_[tag_of[i]];
        if (own.empty() || own.back() != strip) own.push_back(strip);
    }
    share_strips_with_unnamed_tags();
    return true;
}

// A name holds one tag, so a tag that is around others, or inside one, may be in no name.
void Timeline::share_strips_with_unnamed_tags() {
    const auto holds = [&](std::size_t outer, std::size_t inner) {
        return tags_[outer].first <= tags_[inner].first && tags_[inner].last <= tags_[outer].last;
    };
    std::size_t pairings = 0;
    const auto share = [&](std::size_t from, std::size_t to) {
        check_pairings(pairings += strips_of_tag_[from].size());
        strips_of_tag_[to] = strips_of_tag_[from];
    };
    const std::vector<TagGroup> groups = group_tags(tags_, false);
    const bool one_sprite = groups.size() == 1 && strips_.size() == 1;
    for (const TagGroup& group : groups) {
        for (std::size_t i = group.end - 1; i > group.begin; --i) {
            const bool may_be_next_sprite =
                tags_[i].first == 0 && tags_[i].last == tags_[i - 1].last;
            if (strips_of_tag_[i - 1].empty() && holds(i - 1, i) &&
                (one_sprite || !may_be_next_sprite))
                share(i, i - 1);
        }
        for (std::size_t i = group.begin + 1; i < group.end; ++i) {
            if (strips_of_tag_[i].empty() && (one_sprite || tags_[i].first > 0)) share(i - 1, i);
        }
    }
}

void Timeline::follow_titles(bool tags_count_places) {
    strips_ = stretches(false);
    count_from_zero();
    std::vector<std::vector<std::size_t>> sprites; // the strips of each
    for (std::size_t i = 0; i < strips_.size(); ++i) {
        const FrameName& name = names_[strips_[i].begin];
        const FrameName& before = names_[strips_[i > 0 ? i - 1 : 0].begin];
        if (i == 0 || name.title != before.title || name.layer == before.layer)
            sprites.emplace_back();
        sprites.back().push_back(i);
    }
    for (const Stretch& strip : strips_) {
        // They renumber nothing for a layer's missing cels.
        if (!tags_count_places || !names_[strip.begin].layer.empty()) continue;
        for (std::size_t place = strip.begin; place < strip.end; ++place)
            numbers_[place] = static_cast<int>(place - strip.begin);
    }
    if (sprites.size() > 1) return deal_tags(sprites);
    check_pairings(tags_.size() * strips_.size());
    std::ranges::fill(strips_of_tag_, sprites[0]);
}

// Numbers that begin above 0 come of {frame1}, or of empty frames at the start.
void Timeline::count_from_zero() {
    const auto [lowest, highest] = std::ranges::minmax(numbers_);
    int last_tagged = -1;
    for (const Animation& tag : tags_) last_tagged = std::max(last_tagged, tag.last);
    if (names_[0].is_default || last_tagged >= highest) return;
    const bool are_places =
        highest - lowest + 1 == std::ssize(numbers_) && last_tagged <= highest - lowest;
    if (lowest != 1 && !are_places) return;
    for (int& number : numbers_) number -= lowest;
}

// A tag does not say which sprite it is of. It is sure where the earliest way to deal the tags out
// and the latest agree.
void Timeline::deal_tags(const std::vector<std::vector<std::size_t>>& sprites) {
    std::vector<int> last_frames;
    for (const std::vector<std::size_t>& strips : sprites) {
        int& last = last_frames.emplace_back();
        for (const std::size_t i : strips) last = std::max(last, numbers_[strips_[i].end - 1]);
    }
    const std::vector<int> backward(last_frames.rbegin(), last_frames.rend());
    std::size_t pairings = 0;
    const auto give = [&](const TagGroup& group, std::size_t sprite) {
        check_pairings(pairings += (group.end - group.begin) * sprites[sprite].size());
        for (std::size_t i = group.begin; i < group.end; ++i) strips_of_tag_[i] = sprites[sprite];
    };
    for (const bool exactly : {true, false}) {
        for (const bool split_at_zero : {true, false}) {
            const std::vector<TagGroup> groups = group_tags(tags_, split_at_zero);
            const auto earliest = earliest_sprites(groups, last_frames, exactly);
            if (earliest.empty()) continue;
            const auto latest =
                earliest_sprites({groups.rbegin(), groups.rend()}, backward, exactly);
            for (std::size_t i = 0; i < groups.size(); ++i) {
                if (earliest[i] == sprites.size() - 1 - latest[groups.size() - 1 - i]) {
                    give(groups[i], earliest[i]);
                    continue;
                }
                for (std::size_t tag = groups[i].begin; tag < groups[i].end; ++tag)
                    unclear_[tag] = true;
            }
            return;
        }
    }
    // Some tag ends in empty frames, or else the names are not Aseprite's.
    const std::vector<TagGroup> groups = group_tags(tags_, true);
    if (groups.size() == sprites.size()) {
        for (std::size_t i = 0; i < groups.size(); ++i) give(groups[i], i);
    } else if (groups.size() <= 1 || !names_[0].is_default) {
        if (!tags_.empty()) take_numbers_as_places();
    } else {
        unclear_.flip();
    }
}

void Timeline::take_numbers_as_places() {
    std::iota(numbers_.begin(), numbers_.end(), 0);
    strips_ = {{0, numbers_.size()}};
    std::ranges::fill(strips_of_tag_, std::vector<std::size_t>{0});
}

std::vector<Timeline::Span> Timeline::spans_of(std::size_t tag) const {
    std::vector<Span> spans;
    for (const std::size_t index : strips_of_tag_[tag]) {
        const auto [begin, end] = strips_[index];
        const auto numbers = std::span(numbers_).subspan(begin, end - begin);
        const auto first = std::ranges::lower_bound(numbers, tags_[tag].first) - numbers.begin();
        const auto past = std::ranges::upper_bound(numbers, tags_[tag].last) - numbers.begin();
        if (first >= past) continue;
        const FrameName& name = names_[begin];
        const bool several_sprites = names_.front().title != names_.back().title;
        std::string owner = several_sprites ? name.title : "";
        if (!name.layer.empty()) owner += (owner.empty() ? "" : "/") + name.layer;
        const auto start = static_cast<std::ptrdiff_t>(begin);
        spans.push_back({static_cast<int>(start + first), static_cast<int>(start + past - 1),
                         std::move(owner)});
    }
    return spans;
}

std::vector<SpriteBox> Timeline::renumbered(std::vector<SpriteBox> slices) const {
    if (strips_.size() == 1 && numbers_[0] == 0 && numbers_.back() + 1 == std::ssize(numbers_))
        return slices;
    check_pairings(slices.size() * numbers_.size());
    std::vector<std::size_t> sprite_at(names_.size());
    for (std::size_t i = 1; i < names_.size(); ++i)
        sprite_at[i] = sprite_at[i - 1] + (names_[i].title != names_[i - 1].title ? 1 : 0);
    std::map<std::string_view, std::vector<const SpriteBox*>> by_name;
    for (const SpriteBox& slice : slices) by_name[slice.name].push_back(&slice);

    std::vector<SpriteBox> placed;
    for (const SpriteBox& slice : slices) {
        const std::vector<const SpriteBox*>& namesakes = by_name[slice.name];
        const bool one_each = namesakes.size() == sprite_at.back() + 1;
        if (one_each && namesakes[0] != &slice) continue;
        SpriteBox box{.name = slice.name, .user_data = slice.user_data};
        const SpriteBox::Key* before = nullptr;
        for (std::size_t i = 0; i < numbers_.size(); ++i) {
            const auto* key = (one_each ? *namesakes[sprite_at[i]] : slice).key_at(numbers_[i]);
            if (std::exchange(before, key) == key) continue;
            box.keys.push_back(key != nullptr ? *key : SpriteBox::Key{});
            box.keys.back().frame = static_cast<int>(i);
        }
        placed.push_back(std::move(box));
    }
    return placed;
}

} // namespace troupe::formats::aseprite
