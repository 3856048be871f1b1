#pragma once

#include "formats/aseprite/frame_names.hpp"

#include <troupe/content/sprite.hpp>

namespace troupe::formats::aseprite {

/// Which frame of which sprite each frame of an exported sheet is.
///
/// Tags and slices keep the artist's frame numbers. Those are not places in the sheet if it leaves
/// out empty frames, is split by layer or tag, or holds several sprites, and then only the frames'
/// names and the tags' order tell them apart.
class Timeline {
public:
    /// A tag's frames in one layer of one sprite, as places in the sheet.
    struct Span {
        int first = 0;
        int last = 0;
        /// The sprite's title or the layer's name, where the sheet has several.
        std::string owner{};
    };

    /// `tags_count_places` is for the versions of Aseprite that renumber tags around empty frames.
    Timeline(const std::vector<std::string>& frames, std::vector<Animation> tags,
             const std::vector<std::string>& layers, bool tags_count_places);

    /// Empty if none of the tag's frames are in the sheet, or if it is unclear which they are.
    std::vector<Span> spans_of(std::size_t tag) const;
    bool is_unclear(std::size_t tag) const { return unclear_[tag]; }
    /// With keys by place in the sheet. Slices of one name become one, if each sprite has its own.
    std::vector<SpriteBox> renumbered(std::vector<SpriteBox> slices) const;

private:
    /// Frames side by side in the sheet, from `begin` to before `end`.
    struct Stretch {
        std::size_t begin = 0;
        std::size_t end = 0;
    };
    struct Numbering {
        bool from_tag = false;
        int base = 0;
    };

    void read_names(const std::vector<std::string>& frames, const WordFinder& tags,
                    const WordFinder& layers);
    std::vector<Stretch> stretches(bool split_at_tags) const;
    bool follow_tag_names();
    std::vector<std::size_t> tags_of_runs(const std::vector<Stretch>& runs) const;
    void share_strips_with_unnamed_tags();
    void follow_titles(bool tags_count_places);
    void count_from_zero();
    void deal_tags(const std::vector<std::vector<std::size_t>>& sprites);
    void take_numbers_as_places();

    std::vector<FrameName> names_;
    std::vector<Animation> tags_;
    std::vector<int> numbers_; // the artist's, by place
    /// Each is one layer of one sprite, with rising numbers.
    std::vector<Stretch> strips_;
    std::vector<std::vector<std::size_t>> strips_of_tag_;
    std::vector<bool> unclear_;
};

} // namespace troupe::formats::aseprite
