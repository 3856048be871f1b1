#pragma once

#include "app/app.hpp"
#include "studio/gif.hpp"

namespace troupe::detail {

/// Chooses the frames of a run for `--gif`.
class GifClip {
public:
    explicit GifClip(App& app);

    void ticked();
    void finish();

private:
    App& app_;
    GifWriter gif_;
    std::int64_t frames_ = 0;
};

} // namespace troupe::detail
