#include "stage/controller_table.hpp"

#include "core/notes.hpp"
#include "input/input_use.hpp"
#include "input/menu_bindings.hpp"
#include "stage/state.hpp"

namespace troupe::detail {
namespace {

// One key is halfway between two of the grid's axes. `pressed_way` is left to settle which: right
// is then along x and down along y, as on any other map.
void turn_to_ground(Intent& intent, const Stage& stage) {
    intent.way = way_on_ground(intent.way);
    if (intent.stick) intent.stick = stage.world_direction(*intent.stick);
    intent.aim = stage.world_direction(intent.aim);
}

bool can_dash(const AnyValue& controller) {
    const auto* platformer = controller.find<PlatformerController>();
    const auto* top_down = controller.find<TopDownController>();
    return (platformer != nullptr && platformer->settings.dash) ||
           (top_down != nullptr && top_down->settings.dash);
}

bool has_dash_action(const ControlMap& map) {
    return std::ranges::count(map.action_names(), "dash") > 0;
}

void note_unbound_dash(const AnyValue& controller, const Input& input) {
    if (!can_dash(controller) || has_dash_action(input.map())) return;
    note_once("a player can dash, but the game has no action \"dash\"; give its settings "
              ".controls = ControlMap().bind(\"dash\", {Key::c, Pad::y})");
}

// An intent has every button, but a touch screen should show just those that do something.
void note_buttons_used(const AnyValue& controller, const ControlMap& map, InputUse& use) {
    const auto* platformer = controller.find<PlatformerController>();
    const auto* top_down = controller.find<TopDownController>();
    const bool is_games_own = platformer == nullptr && top_down == nullptr &&
                              controller.find<GridWalkerController>() == nullptr;
    use.actions |= direction_actions;
    if (is_games_own || platformer != nullptr) use.actions |= map.action("jump");
    if (is_games_own) use.actions |= map.action("action");
    if ((is_games_own || can_dash(controller)) && has_dash_action(map))
        use.actions |= map.action("dash");
}

// What the actor gets in place of what was asked of it, if it is not free to act.
std::optional<Intent> imposed_intent(Actor actor) {
    const StageState& s = state_of(actor.stage());
    const Slot slot = actor.id().slot;
    const Launch* launch = s.launches.find(slot);
    if (s.actors[slot].state.any(state::dying | state::dead) ||
        (launch != nullptr && launch->stuns()))
        return Intent();
    if (const auto way = s.suspensions.way_of(actor.stage(), slot)) return Intent{.way = *way};
    return {};
}

std::uint64_t reservation_key(Point cell) {
    return pack_words(static_cast<std::uint32_t>(cell.y), static_cast<std::uint32_t>(cell.x));
}

// Only its start, since a game's own may hold a large table that it seldom reads.
[[gnu::always_inline]] inline void prefetch_start(std::span<const std::byte> bytes) {
    constexpr std::size_t cache_line = 64;
    const std::size_t size = std::min<std::size_t>(bytes.size(), 512);
    for (std::size_t at = 0; at < size; at += cache_line) __builtin_prefetch(&bytes[at]);
    __builtin_prefetch(&bytes[size - 1]);
}

} // namespace

void ControllerTable::set(ActorId actor, AnyController controller, int player) {
    erase(actor.slot);
    entries_.set(actor.slot, {.actor = actor, .erased = std::move(controller), .player = player});
    note_player(actor.slot, player);
}

void ControllerTable::note_player(Slot slot, int player) {
    if (player != no_player) return played_.add(slot);
    if (played_.contains(slot)) played_.remove(slot);
}

bool ControllerTable::erase(Slot slot) {
    Entry* entry = entries_.find(slot);
    if (entry == nullptr) return false;
    reserve(slot, {});
    note_player(slot, no_player);
    if (running_ == slot) {
        removed_while_running_ = std::move(entry->erased.value);
        running_.reset();
    }
    entries_.erase(slot);
    return true;
}

void ControllerTable::adopt(ActorId actor, const ControllerTable& from, ActorId was) {
    if (from.find(was) == nullptr) return;
    Entry& entry = entries_.set(actor.slot, *from.entries_.find(was.slot));
    entry.actor = actor;
    entry.reserved.clear();
    note_player(actor.slot, entry.player);
}

const AnyValue* ControllerTable::find(ActorId actor) const {
    const Entry* entry = entries_.find(actor.slot);
    return entry != nullptr && entry->actor == actor ? &entry->erased.value : nullptr;
}

AnyValue* ControllerTable::find(ActorId actor) {
    return const_cast<AnyValue*>(std::as_const(*this).find(actor));
}

void ControllerTable::set_intent(Slot slot, const Intent& intent) {
    set_player(slot, no_player);
    entries_.find(slot)->next_intent = intent;
}

void ControllerTable::set_player(Slot slot, int player) {
    Entry& entry = *entries_.find(slot);
    entry.player = player;
    entry.next_intent = {};
    note_player(slot, player);
}

Moments ControllerTable::moments(ActorId actor) const {
    return find(actor) != nullptr ? entries_.find(actor.slot)->moments : Moments{};
}

bool ControllerTable::reserve(Slot slot, std::span<const Point> cells) {
    Entry& entry = *entries_.find(slot);
    for (const Point cell : cells) {
        if (const ActorId other = reserved_by(cell); other && other != entry.actor) return false;
    }
    for (const Point cell : entry.reserved) reservations_.erase(reservation_key(cell));
    entry.reserved.assign(cells.begin(), cells.end());
    for (const Point cell : cells) reservations_[reservation_key(cell)] = entry.actor;
    return true;
}

ActorId ControllerTable::reserved_by(Point cell) const {
    const auto found = reservations_.find(reservation_key(cell));
    return found != reservations_.end() ? found->second : ActorId{};
}

Intent ControllerTable::Entry::take_intent() {
    Intent intent = next_intent;
    for (const auto button : {&Intent::jump, &Intent::action, &Intent::dash}) {
        if ((intent.*button).held && !(last_intent.*button).held) (intent.*button).pressed = true;
        (next_intent.*button).pressed = false;
    }
    const auto press = [](int& pressed, double now, double before) {
        if (now != 0 && now * before <= 0) pressed = now < 0 ? -1 : 1;
    };
    press(intent.pressed_way.x, intent.way.x, last_intent.way.x);
    press(intent.pressed_way.y, intent.way.y, last_intent.way.y);
    next_intent.pressed_way = {};
    return intent;
}

// Controllers lie wherever the heap put them, and a crowd's do not fit in the cache. Asked for
// together, they come in little more time than one would.
[[gnu::noinline]] void ControllerTable::prefetch(Slot first, Slot end) const {
    for (Slot slot = first; slot < end; ++slot) {
        const Entry* entry = entries_.find(slot);
        if (entry == nullptr) continue;
        prefetch_start(std::as_bytes(std::span(entry, 1)));
        prefetch_start(entry->erased.bytes(entry->erased.value));
    }
}

// After the game's code has run, the entry is still good only while `running_` is set.
template <class Step>
[[gnu::flatten]] void ControllerTable::run(Stage& stage, Step step) {
    constexpr Slot batch = 64;
    Slot fetched = batch; // a stage with no more actors than that is in the cache
    entries_.for_each([&](Slot slot, const Entry& entry) {
        if (slot >= fetched) {
            fetched = slot + batch;
            prefetch(slot, fetched);
        }
        const ActorId id = entry.actor;
        if (!takes_part(stage, id)) return;
        running_ = slot;
        call_hook(stage, id, "controller",
                  [&] { step(StageAccess::actor(stage, id), *entries_.find(slot)); });
        end_call();
    });
}

void ControllerTable::end_call() {
    running_.reset();
    removed_while_running_ = {};
}

void ControllerTable::before_step(Stage& stage, Context& ctx) {
    entries_.for_each([&](Slot slot, const Entry&) { entries_.find(slot)->moments = {}; });
    InputUse* use = InputUseScope::current();
    // One player may steer a whole flock.
    std::pair<int, Intent> last_read{no_player, {}};
    const auto read = [&](int player) {
        if (last_read.first == player) return last_read.second;
        const InputUseScope unnoted(nullptr);
        last_read = {player, intent_of(ctx.input(), player)};
        return last_read.second;
    };
    run(stage, [&](Actor actor, Entry& entry) {
        Intent intent = entry.player == no_player ? entry.take_intent() : read(entry.player);
        entry.last_intent = intent;
        if (entry.player != no_player && is_isometric(state_of(stage).projection))
            turn_to_ground(intent, stage);
        if (entry.player != no_player && !std::exchange(entry.bindings_checked, true))
            note_unbound_dash(entry.erased.value, ctx.input());
        if (const auto imposed = imposed_intent(actor)) {
            intent = *imposed;
        } else if (use != nullptr && entry.player == use->player) {
            note_buttons_used(entry.erased.value, ctx.input().map(), *use);
        }
        entry.erased.before_step(entry.erased.value, actor, intent, ctx);
    });
}

void ControllerTable::add_nudges(Stage& stage, Context& ctx) {
    run(stage, [&](Actor actor, Entry& entry) {
        if (entry.erased.nudge == nullptr) return;
        const Vec2 nudge = entry.erased.nudge(entry.erased.value, actor, ctx) / ctx.dt();
        if (running_ && nudge != Vec2{}) state_of(stage).nudges.add(actor, nudge);
    });
}

void ControllerTable::after_step(Stage& stage, Context& ctx) {
    run(stage, [&](Actor actor, Entry& entry) {
        Steering::note_step(record_of(actor));
        const Moments moments = entry.erased.after_step(entry.erased.value, actor, ctx);
        if (running_) entry.moments = moments;
    });
}

} // namespace troupe::detail
