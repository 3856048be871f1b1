#pragma once

#include "formats/document.hpp"
#include "formats/reading.hpp"

#include <troupe/content/character.hpp>

namespace troupe::formats {

/// The pictures that a character file names, joined into one sprite, so that nothing else in the
/// engine need know that there were several.
class CharacterSheets {
public:
    CharacterSheets(Node root, Reading& reading) : root_(std::move(root)), reading_(reading) {}

    /// Reads the character's own "sprite", if it has one. It comes before any entry's.
    void read_main();
    /// Reads an entry's "sprite", if it has one, and points the rule at its frames in the whole.
    void read_entry(const Node& entry, AnimationRule& rule);

    /// Null if there are no pictures.
    std::shared_ptr<const Sprite> joined() const;
    /// Where a frame of the first sheet is in a frame of the whole.
    Area first_frame() const;

private:
    struct Sheet {
        Sprite sprite;
        /// Of its corner, from the first sheet's.
        Point offset;
        int first_frame = 0;
    };

    const Sheet& sheet_of(const Node& holder);
    Sprite read(const Node& holder) const;
    std::string name_for(const Animation& animation, const std::string& sheet);

    Node root_;
    Reading& reading_;
    std::vector<Sheet> sheets_;
    std::map<std::string, std::size_t> by_description_;
    std::vector<Animation> animations_;
    Area bounds_; // of all frames, from the first sheet's corner
    int frames_ = 0;
    bool has_main_ = false;
};

} // namespace troupe::formats
