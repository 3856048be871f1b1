#include "core/notes.hpp"

#include <atomic>
#include <cstdio>
#include <mutex>
#include <set>

namespace troupe::detail {
namespace {

constexpr std::size_t most_notes = 256;
constexpr std::size_t most_digests = 1 << 18;
std::atomic<bool> notes_silenced = false;

} // namespace

void note_once(const std::string& words) {
    static std::mutex mutex;
    static std::set<std::string> told;
    const std::scoped_lock lock(mutex);
    if (notes_wanted() && told.size() < most_notes && told.insert(words).second)
        static_cast<void>(std::fputs(("note: " + words + "\n").c_str(), stderr));
}

bool first_sight(std::uint64_t digest) {
    static std::mutex mutex;
    static std::set<std::uint64_t> seen;
    const std::scoped_lock lock(mutex);
    return seen.size() < most_digests && seen.insert(digest).second;
}

void silence_notes() { notes_silenced = true; }
bool notes_wanted() { return !notes_silenced; }

} // namespace troupe::detail
