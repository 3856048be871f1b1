#include "platform/icon.hpp"

#include "support/art.hpp"

#include <gtest/gtest.h>

namespace troupe::test {

TEST(Icon, IsEnlargedWithSharpPixelsInTheMiddleOfItsSquare) {
    EXPECT_EQ(text_of(detail::icon_of(image_of("rg"), 4)), ".... rrgg rrgg ....");
}

TEST(Icon, IsShrunkToTheMeanOfItsPixelsWithNoDarkFringe) {
    EXPECT_EQ(detail::icon_of(image_of("rb br"), 1).at({}), (Color{127, 0, 127}));
    EXPECT_EQ(detail::icon_of(image_of("w. .w"), 1).at({}), white.with_alpha(127));
}

} // namespace troupe::test
