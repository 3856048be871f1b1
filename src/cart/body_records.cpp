#include "cart/body_records.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace troupe::carts {
namespace {

constexpr double tick_time = 1.0 / 60;
constexpr std::size_t record_size = sizeof(troupe_body);
static_assert(record_size == 96 && offsetof(troupe_body, box) == 48 &&
              offsetof(troupe_body, look) == 80);

troupe_body record_at(std::span<const char> records, std::size_t index) {
    troupe_body record; // NOLINT(*-member-init)
    std::memcpy(&record, &records[index * record_size], record_size);
    return record;
}

bool is_live(const troupe_body& record) { return (record.flags & TROUPE_LIVE) != 0; }

[[noreturn]] void refuse_record(std::size_t index, std::string_view why) {
    throw Error(fmt::format("record {}: {}", index, why));
}

// Written so that NaN fails.
bool is_within(double x, double y, double limit) {
    return std::abs(x) <= limit && std::abs(y) <= limit;
}

void check_position(std::size_t index, const troupe_body& record) {
    if (!is_within(record.x, record.y, max_position))
        refuse_record(index, "its position is not a number within 250,000 px of the origin");
}

void check_shape(std::size_t index, const troupe_body& record) {
    const auto [x, y, width, height] = record.box;
    if (std::min(width, height) < 0 || std::max(width, height) > most::box_side)
        refuse_record(index, "its box is not from 0 to 512 px a side");
    if (record.confines.width < 0 || record.confines.height < 0)
        refuse_record(index, "its confines have a negative size");
    if (record.flags >= 2 * TROUPE_WEIGHTLESS) refuse_record(index, "it has an unknown flag");
}

Rect rect_of(troupe_box box) { return to_rect({box.x, box.y, box.width, box.height}); }

void reshape(Body body, const troupe_body& record) {
    const auto has = [&](int flag) { return (record.flags & flag) != 0; };
    body.set_box(rect_of(record.box));
    body.set_confines(record.confines.width > 0 ? std::optional(rect_of(record.confines))
                                                : std::nullopt);
    body.set_tags({record.tags});
    body.set_solid(Tags{record.solid});
    body.set_heeds({record.heeds});
    body.set_prop(has(TROUPE_PROP));
    body.set_one_way(has(TROUPE_ONE_WAY));
    body.set_carries(has(TROUPE_CARRIES));
    body.set_pushable(has(TROUPE_PUSHABLE));
    body.set_frozen(has(TROUPE_FROZEN));
    body.set_gravity_scale(has(TROUPE_WEIGHTLESS) ? 0 : 1);
}

bool same_bytes(const troupe_body& a, const troupe_body& b, std::size_t from, std::size_t to) {
    return std::memcmp(reinterpret_cast<const char*>(&a) + from,
                       reinterpret_cast<const char*>(&b) + from, to - from) == 0;
}

} // namespace

void BodyRecords::take_in(World& world, std::size_t index, const troupe_body& record) {
    Member& member = members_[index];
    const bool is_new = !member.id;
    if (is_new || record.x != member.record.x || record.y != member.record.y) {
        check_position(index, record);
        if (is_new) member.id = world.spawn({.at = {record.x, record.y}});
        world[member.id].teleport({record.x, record.y});
        index_by_slot_.resize(std::max<std::size_t>(index_by_slot_.size(), member.id.slot + 1));
        index_by_slot_[member.id.slot] = static_cast<std::uint16_t>(index);
    }
    const Body body = world[member.id];
    if (is_new || !same_bytes(record, member.record, offsetof(troupe_body, box),
                              offsetof(troupe_body, look))) {
        check_shape(index, record);
        reshape(body, record);
    }
    const Vec2 velocity{record.velocity_x, record.velocity_y};
    const Vec2 thrust{record.thrust_x, record.thrust_y};
    if (!is_within(velocity.x, velocity.y, most::speed) ||
        !is_within(thrust.x, thrust.y, most::speed))
        refuse_record(index, "its velocity or thrust is not a number within 4,096 px/s");
    body.set_velocity(velocity);
    body.set_thrust(thrust);
    if ((record.flags & TROUPE_PROP) != 0 && velocity + thrust != Vec2{}) {
        const Vec2 goal = body.position() + (velocity + thrust) * tick_time;
        if (is_within(goal.x, goal.y, max_position)) body.move_to(goal);
    }
    member.record = record;
}

void BodyRecords::answer(const World& world, Member& member, Work& work) const {
    const BodyView body = world[member.id];
    troupe_body& record = member.record;
    record.x = body.position().x;
    record.y = body.position().y;
    // No step may write a record that the next would refuse.
    record.velocity_x = std::clamp(body.velocity().x, -most::speed, most::speed);
    record.velocity_y = std::clamp(body.velocity().y, -most::speed, most::speed);
    record.thrust_x = body.thrust().x;
    record.thrust_y = body.thrust().y;
    record.touched = static_cast<std::uint32_t>(body.touched().bits);
    record.met = 0;
    if ((record.touched & record.heeds) != 0) {
        const std::vector<BodyId> met = body.met({record.heeds});
        work.spend(4 * std::ssize(met));
        if (!met.empty())
            record.met = static_cast<std::uint16_t>(index_by_slot_[met.front().slot] + 1);
    }
    const Sides sides = body.sides();
    record.sides = static_cast<std::uint16_t>(
        (sides.left ? TROUPE_SIDE_LEFT : 0) | (sides.right ? TROUPE_SIDE_RIGHT : 0) |
        (sides.above ? TROUPE_SIDE_ABOVE : 0) | (sides.below ? TROUPE_SIDE_BELOW : 0) |
        (body.crushed() ? TROUPE_CRUSHED : 0));
}

void BodyRecords::step(World& world, std::span<char> records, Work& work) {
    const std::size_t count = records.size() / record_size;
    work.spend(most::work / 16);
    // The dead go first, so that the new take their slots, as they would in a native game.
    for (std::size_t i = 0; i < members_.size(); ++i) {
        if (!members_[i].id) continue;
        const troupe_body record = i < count ? record_at(records, i) : troupe_body{};
        if (is_live(record) && record.generation == members_[i].record.generation) continue;
        world.remove(std::exchange(members_[i].id, {}));
    }
    members_.resize(count);
    const Size cell = world.grid().tile;
    std::int64_t swept = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const troupe_body record = record_at(records, i);
        if (!is_live(record)) continue;
        take_in(world, i, record);
        swept +=
            std::int64_t{record.box.width + 2 * cell.width} * (record.box.height + 2 * cell.height);
    }
    work.spend(swept / cell.area() * 64);
    const std::int64_t effort = work.left() / 2;
    world.limit_effort(effort);
    world.step(tick_time);
    for (std::size_t i = 0; i < count; ++i) {
        if (!members_[i].id) continue;
        answer(world, members_[i], work);
        std::memcpy(&records[i * record_size], &members_[i].record, record_size);
    }
    work.spend(2 * (effort - world.effort_left()));
}

const Picture& frame_of(const CartAssets& assets, std::int64_t sprite, std::int64_t frame) {
    if (sprite < 1 || sprite > std::ssize(assets.sprites))
        throw Error(fmt::format("there is no sprite {}", sprite));
    const std::vector<Picture>& frames = assets.sprites[sprite - 1].frames;
    if (frame < 0 || frame >= std::ssize(frames))
        throw Error(fmt::format("sprite {} has no frame {}", sprite, frame));
    return frames[frame];
}

void draw_picture(Canvas& canvas, const Picture& picture, Point at, unsigned style, Work& work) {
    if ((style & TROUPE_HIDDEN) != 0) return;
    work.spend(intersect(Area::of(at, picture.size()), canvas.visible()).size().area());
    const Flip flip{(style & TROUPE_FLIP_X) != 0, (style & TROUPE_FLIP_Y) != 0};
    if ((style & TROUPE_FLASH) != 0)
        return canvas.draw(picture, at, {.flip = flip, .flash = white});
    canvas.draw_flipped(picture, at, flip);
}

void draw_cast(Canvas& canvas, std::span<const char> records, std::uint32_t tags,
               const CartAssets& assets, std::int64_t tick, Work& work) {
    work.spend(std::ssize(records));
    for (std::size_t i = 0; i < records.size() / record_size; ++i) {
        const troupe_body record = record_at(records, i);
        const troupe_look look = record.look;
        if (!is_live(record) || look.sprite == 0 || (tags != 0 && (record.tags & tags) == 0))
            continue;
        check_position(i, record);
        const unsigned step = look.frames > 1 ? static_cast<unsigned>(tick) /
                                                    std::max<unsigned>(look.ticks, 1) % look.frames
                                              : 0;
        try {
            draw_picture(canvas, frame_of(assets, look.sprite, look.frame + step),
                         rounded(Vec2{record.x, record.y}), look.style, work);
        } catch (const Error& error) {
            refuse_record(i, error.what());
        }
    }
}

} // namespace troupe::carts
