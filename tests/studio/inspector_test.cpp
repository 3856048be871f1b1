#include "stage/cast.hpp"
#include "stage/draw_scope.hpp"
#include "studio/inspector.hpp"

namespace troupe::test {
namespace {

using Slices = Cast;

} // namespace

TEST_F(Slices, ShowInTheOverlayInTheFramesThatHaveThem) {
    const Actor fighter = add(runner(), {10, 5});
    const auto orange_box = [&] {
        Image image(ctx.size());
        Canvas canvas(image);
        const Camera::Shot shot{image.area()};
        detail::Inspector inspector(ctx.size(), 1, {});
        inspector.add({stage, shot, {}, canvas, Point{}});
        return find_color(inspector.shapes(), rgb(0xff8020));
    };
    EXPECT_TRUE(orange_box().empty());
    fighter.set_frame(8);
    EXPECT_EQ(orange_box(), (Area{13, 6, 5, 2}));
}

} // namespace troupe::test
