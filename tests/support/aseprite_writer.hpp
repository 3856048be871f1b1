#pragma once

#include <troupe/content/sprite.hpp>

namespace troupe::test {

/// Little-endian fields, each given as {value, bytes}.
std::string fields(std::initializer_list<std::pair<std::int64_t, int>> values);

/// Builds an Aseprite file chunk by chunk.
class AsepriteWriter {
public:
    struct Layer {
        int flags = 1;
        int kind = 0;
        int level = 0;
        int blend = 0;
        int opacity = 255;
    };
    struct Cel {
        int layer = 0;
        Point at{};
        int opacity = 255;
        int z_index = 0;
    };

    explicit AsepriteWriter(Size size, int depth = 32, int flags = 1, int transparent_index = 0)
        : size_(size), depth_(depth), flags_(flags), transparent_index_(transparent_index) {}

    AsepriteWriter& frame(int milliseconds = 100);
    AsepriteWriter& chunk(int type, const std::string& data);
    AsepriteWriter& layer(Layer layer);
    /// `kind` and what follows it.
    AsepriteWriter& cel(Cel cel, int kind, const std::string& data);
    AsepriteWriter& pixels(Cel cel, Size size, const std::string& bytes);
    AsepriteWriter& art(Cel cel, std::string_view rows);
    AsepriteWriter& tags(const std::vector<Animation>& tags);
    AsepriteWriter& slice(const std::string& name, const std::vector<SpriteBox::Key>& keys);
    AsepriteWriter& user_data(const std::string& text);

    std::string bytes() const;

private:
    struct Frame {
        int milliseconds = 0;
        int chunks = 0;
        std::string data;
    };

    Size size_;
    int depth_;
    int flags_;
    int transparent_index_;
    std::vector<Frame> frames_;
};

std::string rgba_of(std::string_view rows);

} // namespace troupe::test
