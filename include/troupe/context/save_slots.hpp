#pragma once

#include <troupe/context/saves.hpp>

#include <optional>

namespace troupe {

namespace detail {
struct SlotBook;
struct SlotsDriver;
inline constexpr std::string_view summary_key = "troupe.summary";
} // namespace detail

// Their numbers are in recordings.
enum class SlotState : std::uint8_t {
    empty,
    whole,
    /// Neither its file nor its backup can be read.
    damaged,
    /// A later release of Troupe wrote it.
    newer,
};

/// A slot as it is outside a game: in a file, a recording or a test.
struct StoredSlot {
    std::string name{};
    Saves saves{};
    SlotState state = SlotState::whole;

    bool operator==(const StoredSlot& other) const {
        return name == other.name && saves.digest() == other.saves.digest() && state == other.state;
    }
};

/// What a game knows of a slot without opening it.
class SlotInfo {
public:
    std::string name;
    /// Damage past the summary shows only once the slot has been read.
    SlotState state = SlotState::empty;

    /// What `SaveSlots::set_summary` was last given in it, as `Saves::get` reads it.
    template <class T>
    auto summary(T otherwise) const {
        return saves_.get(detail::summary_key, std::move(otherwise));
    }

private:
    friend class SaveSlots;

    Saves saves_;

    TROUPE_FIELDS(name, state, saves_)
};

/// A game's named saves, and which of them `ctx.saves()` is. A name is any text, compared byte for
/// byte.
///
///     ctx.slots().open("1");
///     scenes(ctx).go<Quest>();
///
/// `open`, `load` and `copy` read a slot, so they take effect before the game's next tick, which
/// waits for them. Calls that follow one wait their turn.
class SaveSlots {
public:
    static constexpr std::size_t max_slots = 1000;
    static constexpr std::size_t max_name_bytes = 4096;
    static constexpr std::size_t max_summary_bytes = 4096;

    SaveSlots() = default;
    /// Only the summaries of `listed` are kept.
    explicit SaveSlots(Saves common, const std::vector<StoredSlot>& listed = {});

    /// All that are not empty, in order of their names.
    std::vector<SlotInfo> list() const;
    SlotInfo info(std::string_view name) const;
    /// Also if it is damaged.
    bool has(std::string_view name) const { return info(name).state != SlotState::empty; }

    /// Makes `ctx.saves()` that slot, which then keeps every change. An empty one is begun.
    void open(std::string_view name);
    /// The same for a new game, at once: what the slot held is replaced by nothing.
    void start(std::string_view name);
    /// Makes `ctx.saves()` a copy of that slot, which only `save` stores.
    void load(std::string_view name);
    /// The same for a new game, at once.
    void start();
    /// Replaces that slot with what `ctx.saves()` holds. It does not open it.
    void save(std::string_view name);
    void copy(std::string_view from, std::string_view to);
    /// If it is open, `ctx.saves()` goes on as after `load`.
    void erase(std::string_view name);
    /// Makes `ctx.saves()` the common saves again.
    void close();

    /// The name of the one that is open.
    std::optional<std::string> current() const;
    /// Whether a call has yet to take effect. If that call may change which saves are the game's,
    /// `ctx.saves()` refuses meanwhile, except in `draw`.
    bool waiting() const;
    /// Whether the last `open`, `load` or `copy` could not read its slot, which it left as it was.
    /// After the first two, `ctx.saves()` is then empty, and is not stored.
    bool failed() const;

    /// What belongs to no slot. It is `ctx.saves()` too, until a slot is chosen.
    Saves& common() { return common_; }
    const Saves& common() const { return common_; }

    /// Puts a value into `ctx.saves()` that `list` and `info` show for the slot that stores them.
    template <class T>
    void set_summary(const T& value) {
        Saves summary;
        summary.set(detail::summary_key, value);
        put_summary(summary);
    }

    void hash(Hasher& hasher) const;

private:
    friend class Context;
    friend struct detail::SlotBook;
    friend struct detail::SlotsDriver;

    Saves& saves() {
        if (is_switching_) refuse_saves();
        return is_apart_ ? apart_ : common_;
    }
    const Saves& saves() const { return is_apart_ ? apart_ : common_; }
    [[noreturn]] static void refuse_saves();
    void put_summary(const Saves& summary);
    const detail::SlotBook& book() const;
    detail::SlotBook& own_book();

    Saves common_;
    Saves apart_; // of the open slot, or of none
    bool is_apart_ = false;
    bool is_switching_ = false;
    std::shared_ptr<detail::SlotBook> book_; // shared by copies, and null in a game with no slots
};

} // namespace troupe
