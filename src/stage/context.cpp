#include <troupe/stage/context.hpp>

#include <troupe/core/error.hpp>

namespace troupe {

Context::Context(ContextDef def)
    : size_(def.size), rate_(def.rate),
      controls_(std::make_shared<const ControlMap>(std::move(def.controls))),
      assets_(def.assets ? std::move(def.assets) : std::make_shared<Assets>()), random_(def.seed),
      cosmetic_(~def.seed) {
    if (rate_ < 1 || rate_ > 1000) throw Error("the rate must be from 1 to 1,000 ticks a second");
    if (size_.empty() || std::max(size_.width, size_.height) > max_image_side) {
        throw Error("the canvas's size must be from 1 to 16,384 px a side");
    }
}

Context::Ticking::Ticking(Context& context, void* game, const std::type_info& type,
                          Hasher* checksum)
    : context_(context) {
    context.game_ = game;
    context.game_type_ = &type;
    context.checksum_ = checksum;
}

Context::Ticking::~Ticking() {
    context_.game_ = nullptr;
    context_.game_type_ = nullptr;
    context_.checksum_ = nullptr;
}

void* Context::game_of(const std::type_info& type) const {
    if (game_ == nullptr) throw Error("ctx.game(): there is a game to reach only during its tick");
    if (type != *game_type_) throw Error("ctx.game(): the game that is running has another type");
    return game_;
}

} // namespace troupe
