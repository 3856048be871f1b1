#pragma once

#include <troupe/input/text_edit.hpp>
#include <troupe/ui/interface.hpp>

namespace troupe::detail::gui {

/// The keys that a pad types with.
class ScreenKeyboard {
public:
    ScreenKeyboard(const Context& ctx, const Theme& theme, int player, const TextEdit& edit);

    /// Enter for Done, or Escape for back.
    std::optional<EditKey> tick(Context& ctx, TextEdit& edit);
    const Interface& widgets() const { return interface_; }

private:
    int page_after(const Theme& theme, int way) const;

    Interface interface_;
    int page_ = 0;
    bool shifted_ = false;

    TROUPE_FIELDS(interface_, page_, shifted_)
};

} // namespace troupe::detail::gui
