#include "app/save_keeper.hpp"

#include "app/report.hpp"

#include <utility>

namespace troupe::detail {

SaveKeeper::SaveKeeper(std::filesystem::path folder)
    : file_(std::move(folder)), loaded_(file_.load()), offered_(loaded_.digest()),
      written_(offered_) {}

void SaveKeeper::collect() {
    try {
        if (writing_.valid()) writing_.get();
    } catch (const Error& error) {
        written_.reset();
        if (!std::exchange(warned_, true)) warn(std::string(error.what()) + "; trying again");
    }
}

void SaveKeeper::offer(const Saves& saves, int spacing) {
    using namespace std::chrono_literals;
    offered_ = saves.digest();
    wait_ = std::max(wait_ - 1, 0);
    if (writing_.valid() && writing_.wait_for(0s) == std::future_status::timeout) return;
    collect();
    if (written_ == offered_ || wait_ > 0) return;
    written_ = offered_;
    wait_ = spacing;
    // Where there are no threads, as in a browser, the next tick's `collect` does the work.
    writing_ = std::async([this, saves] { file_.store(saves); });
}

void SaveKeeper::flush(const Saves& saves) {
    collect();
    if (written_ == offered_ || saves.digest() != offered_) return;
    file_.store(saves);
    written_ = offered_;
}

} // namespace troupe::detail
