// Who goes from room to room.
#include <troupe/stage/rooms.hpp>

#include "stage/adoption.hpp"
#include "stage/rooms/arrival.hpp"
#include "stage/rooms/exits.hpp"
#include "stage/state.hpp"

#include <algorithm>

namespace troupe {

using namespace detail;

namespace {

Slot old_slot_of(const NewIds::value_type& ids) { return ids.first.slot; }

} // namespace

// A hero stays one while no player feeds it, as in a cutscene, until its player has another.
std::vector<Rooms::Member> Rooms::present_party() const {
    std::vector<Member> party;
    state_of(stage_).controllers.for_each_player([&](ActorId actor, int player) {
        if (stage_.contains(actor)) party.push_back({actor, player});
    });
    const std::size_t controlled = party.size();
    for (const Member& member : party_) {
        const auto replaces = [&](const Member& other) {
            return other.actor == member.actor || other.player == member.player;
        };
        if (stage_.contains(member.actor) &&
            std::ranges::none_of(std::span(party).first(controlled), replaces)) {
            party.push_back(member);
        }
    }
    std::ranges::stable_sort(party, {},
                             [](const Member& each) { return static_cast<unsigned>(each.player); });
    return party;
}

ActorId Rooms::hero(int player) const {
    for (const Member& member : present_party()) {
        if (member.player == player && player != no_player) return member.actor;
    }
    return {};
}

void Rooms::join(ActorId actor, int player) {
    if (player < no_player || player > 255)
        throw Error("join: player: must be from 0 to 255, or no_player");
    part_from(stage_[actor].id());
    party_.push_back({actor, player});
}

void Rooms::part_from(ActorId actor) {
    std::erase_if(party_, [&](const Member& member) { return member.actor == actor; });
}

void Rooms::set_new_ids(NewIds ids) {
    new_ids_ = ids;
    std::ranges::sort(ids, {}, old_slot_of);
    new_ids_by_slot_ = std::move(ids);
}

ActorId Rooms::new_id(ActorId old) const {
    const auto found = std::ranges::lower_bound(new_ids_by_slot_, old.slot, {}, old_slot_of);
    return found != new_ids_by_slot_.end() && found->first == old ? found->second : ActorId{};
}

Actor Rooms::spawn(Context& ctx, const std::string& character_name) {
    const Actor actor = stage_.spawn(ctx, character_name, {});
    put_at_entrance(actor.id());
    if (actor.character() != nullptr && !hero() &&
        is_of_class({.type = actor.character()->name}, def_.hero_class)) {
        join(actor.id(), 0);
    }
    if (actor.id() == hero())
        state_of(stage_).cameras.offer(stage_.camera(), stage_.world(), actor.id(), 0);
    return actor;
}

void Rooms::put_at_entrance(ActorId actor) {
    const MapObject* door = door_of(stage_.map(), entrance_);
    const Actor top = stage_[top_actor_of(stage_, actor)];
    put_near(top, door != nullptr ? place_at(top, *door) : *entrance_.at);
}

bool Rooms::is_outside(ActorId actor) const {
    const bool is_leaving = passage_ && std::ranges::count(party_, actor, &Member::actor) > 0;
    return !is_leaving && !to_rect(stage_.map().bounds).contains(place_on_map(stage_[actor]));
}

} // namespace troupe
