#include "stage/sounds.hpp"

#include "content/levels.hpp"
#include "content/settings.hpp"
#include "context/driver.hpp"
#include "core/errors.hpp"
#include "stage/state.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>
#include <cmath>
#include <filesystem>

namespace troupe {

using namespace detail;

namespace {

/// Of a sound at the edge of the view, or past it. Sound in one ear alone is tiring.
constexpr double widest_pan = 0.75;
constexpr std::size_t most_followed = 256;

/// What the players' cameras show, in the map's pixels.
class Ears {
public:
    Ears(const Stage& stage, const Context& ctx) : layout_(state_of(stage).projection) {
        for (int player = 0; player < state_of(stage).cameras.count(); ++player) {
            const Camera& camera = stage.camera(player);
            if (player == 0 || camera.is_aimed())
                views_.push_back(to_rect(camera.view(stage.world(), ctx.size())));
        }
    }

    /// Of the nearest part of a box in the map's pixels.
    Bearing bearing_of(Rect box) const {
        std::optional<Bearing> nearest;
        for (const Rect& view : views_) {
            const Vec2 ear = view.center();
            const Vec2 offset{std::max(box.x, std::min(ear.x, box.right())) - ear.x,
                              std::max(box.y, std::min(ear.y, box.bottom())) - ear.y};
            const double distance = length(offset);
            if (nearest && distance >= nearest->distance) continue;
            nearest = {distance, widest_pan * std::clamp(2 * offset.x / view.width, -1.0, 1.0)};
        }
        return *nearest;
    }
    Bearing bearing_of(Vec2 in_world) const {
        const Vec2 seen = layout_.to_screen(in_world);
        return bearing_of(Rect{seen.x, seen.y, 0, 0});
    }

    template <class Place>
    Cue heard_from(Cue cue, Place place) const {
        if (cue.style.range == 0) cue.style.range = views_[0].width;
        cue.bearing = bearing_of(place);
        return cue;
    }

private:
    const Layout& layout_;
    std::vector<Rect> views_;
};

// An actor's generation is never 0, which leaves the small numbers to a map's objects.
std::uint64_t sound_source(ActorId actor) {
    return std::uint64_t{actor.generation} << 32 | actor.slot;
}

void add_sound(const Stage& stage, Context& ctx, Cue cue, Vec2 at) {
    if (!std::isfinite(at.x + at.y)) throw Error("a sound's place must be a number");
    ContextDriver::soundtrack(ctx).add(Ears(stage, ctx).heard_from(std::move(cue), at));
}

void add_sound(const Actor& actor, Context& ctx, Cue cue) {
    cue.source = sound_source(actor.id());
    add_sound(actor.stage(), ctx, std::move(cue), actor.box().center());
}

/// The file that an object of the class `sound` names, if it does.
const Property* sound_of(const MapObject& object) {
    if (!is_same_name(object.type, "sound")) return nullptr;
    const Property* sound = find_setting(object.properties.all, "sound");
    return sound != nullptr && !object.properties.text(sound->name).empty() ? sound : nullptr;
}

Cue cue_of_object(const Map& map, const MapObject& object, const Property& sound, Assets& assets) {
    const Properties& properties = object.properties;
    std::string name = sound.text;
    if (sound.kind == Property::Kind::file)
        name = (std::filesystem::path(map.id).parent_path() / name)
                   .lexically_normal()
                   .generic_string();
    const SoundStyle style{.gain = number_setting(properties, "gain", 1),
                           .pitch = number_setting(properties, "pitch", 1),
                           .range = number_setting(properties, "range", 0)};
    style.check();
    return {Cue::Kind::loop, assets.sound(name), style};
}

} // namespace

void StageSounds::follow(ActorId actor, int ticks) {
    // That is far more than can be playing.
    if (followed_.size() == most_followed) followed_.erase(followed_.begin());
    followed_.push_back({actor, ticks});
}

void StageSounds::tick(const Stage& stage, Context& ctx) {
    find_placed(stage, ctx.assets());
    std::erase_if(followed_, [&](const Followed& each) {
        return each.ticks_left <= 0 || !stage.contains(each.actor);
    });
    if (followed_.empty() && of_map_->placed.empty()) return;

    const Ears ears(stage, ctx);
    Soundtrack& soundtrack = ContextDriver::soundtrack(ctx);
    for (auto& [actor, ticks_left] : followed_) {
        soundtrack.sources.push_back(
            {sound_source(actor), ears.bearing_of(stage[actor].box().center())});
        --ticks_left;
    }
    for (const auto& [object, cue] : of_map_->placed) {
        if (stage.has_object(*object)) soundtrack.add(ears.heard_from(cue, object->box()));
    }
}

void StageSounds::find_placed(const Stage& stage, Assets& assets) {
    const std::shared_ptr<const Map>& map = state_of(stage).level.shared_map();
    if (of_map_ && of_map_->map == map && of_map_->version == assets.version()) return;
    MapSounds found{map, assets.version()};
    for (const Layer& layer : map->layers) {
        for (const MapObject& object : layer.objects) {
            const Property* sound = sound_of(object);
            if (sound == nullptr) continue;
            Cue cue = at_place(label_of(*map) + ": object " + one_line(object.id),
                               [&] { return cue_of_object(*map, object, *sound, assets); });
            cue.source = found.placed.size() + 1;
            found.placed.push_back({&object, std::move(cue)});
        }
    }
    of_map_ = std::make_shared<const MapSounds>(std::move(found));
}

void Stage::play_sound(Context& ctx, const std::string& sound, Vec2 at,
                       const SoundStyle& style) const {
    add_sound(*this, ctx, {Cue::Kind::play, ctx.assets().sound(sound), style}, at);
}

void Stage::loop_sound(Context& ctx, const std::string& sound, Vec2 at,
                       const SoundStyle& style) const {
    add_sound(*this, ctx, {Cue::Kind::loop, ctx.assets().sound(sound), style}, at);
}

void Actor::play_sound(Context& ctx, const std::string& sound, const SoundStyle& style) const {
    const std::shared_ptr<const Sound> loaded = ctx.assets().sound(sound);
    const std::vector<Cue>& cues = ContextDriver::soundtrack(ctx).cues;
    const std::size_t before = cues.size();
    add_sound(*this, ctx, {Cue::Kind::play, loaded, style});
    if (cues.size() == before) return; // it is out of range
    const double seconds =
        static_cast<double>(loaded->samples.size()) / loaded->channels / loaded->rate / style.pitch;
    state_of(stage()).sounds.follow(id(), rounded(std::min(seconds, 3600.0) * ctx.rate()) + 1);
}

void Actor::loop_sound(Context& ctx, const std::string& sound, const SoundStyle& style) const {
    add_sound(*this, ctx, {Cue::Kind::loop, ctx.assets().sound(sound), style});
}

void Actor::sustain_sound(Context& ctx, const std::string& sound, const SoundStyle& style) const {
    add_sound(*this, ctx, {Cue::Kind::sustain, ctx.assets().sound(sound), style});
}

} // namespace troupe
