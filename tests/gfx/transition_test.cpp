#include <troupe/gfx/transition.hpp>

#include <gmock/gmock.h>

#include <algorithm>

namespace troupe::test {
namespace {

struct Transitions : testing::Test {
    using Kind = Transition::Kind;

    static constexpr Color before = rgb(0xff0000);
    static constexpr Color after = rgb(0x0000ff);
    static constexpr Size size{61, 35};

    // Through a clip and an offset, which must change nothing.
    static Image at(const Transition& transition, double share) {
        Image frame({80, 50}, white);
        Canvas canvas = Canvas(frame).clipped(Area::of({7, 9}, size)).seen_from({100, -30});
        transition.draw(canvas, Image(size, before), Image(size, after), share);
        EXPECT_EQ(count(frame, white), 4000 - size.area());
        Image part(size);
        Canvas(part).draw(frame, {-7, -9});
        return part;
    }
    static std::int64_t count(const Image& image, Color color) {
        return std::ranges::count(image.pixels(), to_pixel(color));
    }
};

} // namespace

TEST_F(Transitions, EachGoesSteadilyFromTheFirstPictureThroughItsColourToTheSecond) {
    for (const Kind kind : {Kind::fade, Kind::wipe, Kind::iris, Kind::diamonds, Kind::slide}) {
        for (const Point way : {Point{1, 0}, {-1, 0}, {0, 5}, {0, -1}, {-1, 1}, {0, 0}}) {
            const Transition transition{.kind = kind, .color = rgb(0x00ff00), .toward = way};
            EXPECT_EQ(count(at(transition, -1), before), size.area());
            EXPECT_EQ(count(at(transition, 1), after), size.area());
            if (kind != Kind::slide) {
                EXPECT_EQ(count(at(transition, 0.5), rgb(0x00ff00)), size.area());
            }
            for (int step = 0; step < 10; ++step) {
                const Image now = at(transition, step / 10.0);
                const Image next = at(transition, (step + 1) / 10.0);
                EXPECT_GE(count(now, before), count(next, before));
                EXPECT_LE(count(now, after), count(next, after));
            }
        }
    }
}

TEST_F(Transitions, AWipeKeepsItsWayAnIrisClosesOnItsCenterAndASlideShowsBoth) {
    const Transition wipe{.kind = Kind::wipe};
    EXPECT_TRUE(at(wipe, 0.25).at({5, 5}) == black && at(wipe, 0.25).at({55, 5}) == before);
    EXPECT_TRUE(at(wipe, 0.75).at({5, 5}) == after && at(wipe, 0.75).at({55, 5}) == black);
    const Image iris = at({.kind = Kind::iris, .center = Point{117, -11}}, 0.45);
    EXPECT_TRUE(iris.at({10, 10}) == before && iris.at({30, 17}) == black);
    const Image slide = at({.kind = Kind::slide}, 0.5);
    EXPECT_TRUE(slide.at({28, 5}) == before && slide.at({32, 5}) == after);
}

} // namespace troupe::test
