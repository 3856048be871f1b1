#include "app/save_keeper.hpp"

#include "app/report.hpp"

#include <utility>

namespace troupe::detail {

// A page has no threads, so there the next tick's `collect` does the work.
#ifdef __EMSCRIPTEN__
constexpr std::launch when_to_write = std::launch::deferred;
#else
constexpr std::launch when_to_write = std::launch::async;
#endif

SaveKeeper::SaveKeeper(std::filesystem::path folder)
    : file_(std::move(folder)), latest_(file_.load()), written_(latest_.digest()) {}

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
    latest_ = saves;
    wait_ = std::max(wait_ - 1, 0);
    if (writing_.valid() && writing_.wait_for(0s) == std::future_status::timeout) return;
    collect();
    if (written_ == saves.digest() || wait_ > 0) return;
    written_ = saves.digest();
    wait_ = spacing;
    writing_ = std::async(when_to_write, [this, saves] { file_.store(saves); });
}

void SaveKeeper::flush() {
    collect();
    if (written_ == latest_.digest()) return;
    file_.store(latest_);
    written_ = latest_.digest();
}

} // namespace troupe::detail
