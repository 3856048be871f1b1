#include "fuzz.hpp"

#include "app/app.hpp"

#include <deque>

namespace troupe::fuzz {
namespace {

using namespace detail;

/// Reads all that a room can bring about.
struct Reader {
    void tick(Context& ctx) {
        const Input input = ctx.input();
        for (int player = 0; player < net::max_seats; ++player) {
            if (input.joined(player)) text = input.name(player);
            text = (input.typing(player).text() + text).substr(0, 99);
            sum += input.mouse(player).x + input.wheel(player) + input.stick(player).x;
            if (const auto source = input.any_pressed(player)) text = source->name();
        }
        ctx.saves().set("sum", sum);
        if (input.pressed("up", 1)) ctx.quit();
        if (input.pressed("jump", 1)) ctx.slots().open("1");
    }
    void draw(Canvas& canvas) const { canvas.text({0, 0}, text); }

    std::string text{};
    double sum = 0;

    TROUPE_FIELDS(text, sum)
};

/// A room that knows the machine's key, and does a step of the input in each frame.
class ScriptedRoom final : public Clock {
public:
    explicit ScriptedRoom(std::string_view script) : script_(script) {}

    net::Time now() override { return now_; }
    void sleep(net::Time /*time*/) override {}

    std::unique_ptr<net::Link> link() { return std::make_unique<Wire>(*this); }
    bool is_done() const { return script_.rest().empty(); }

    // A letter, a number and some bytes.
    void step() {
        const char letter = script_.take(1)[0];
        const auto number = static_cast<int>(script_.fixed(1));
        const std::string_view bytes = script_.text();
        now_ += std::chrono::milliseconds(letter == 'w' ? 4 * number : 17);
        ByteWriter out;
        if (letter == 'p') { // any packet, of that kind
            out.fixed(static_cast<std::uint64_t>(number), 1);
            out.fixed(key_);
            packets_.push_back(out.bytes + std::string(bytes));
            return;
        }
        if (letter == 'b') history_ += bytes;
        if (letter == 'e') { // a long entry, whose lead is the number
            out.fixed(static_cast<std::uint64_t>(number), 1);
            out.text(bytes);
            history_ += out.bytes;
        }
        if (letter == 'c') update_.confirmed += number;
        if (letter == 's') update_.seat = number < 16 ? std::optional(number % 8) : std::nullopt;
        if (letter == 's') update_.is_opener = number >= 8;
        if (letter == 't') started_ = now_ - std::chrono::milliseconds(10 * number);
        if (started_) update_.clock = (now_ - *started_) / std::chrono::milliseconds(1);
        update_.segment = {.offset = sent_,
                           .bytes = std::string_view(history_).substr(sent_, 1100)};
        sent_ += update_.segment.bytes.size();
        write_packet(out, key_, update_);
        packets_.push_back(out.bytes);
    }

private:
    struct Wire final : net::Link {
        explicit Wire(ScriptedRoom& to) : room(to) {}

        void send(std::string_view packet) override {
            ByteReader in(packet);
            room.key_ = net::read_head(in).key;
        }
        std::optional<std::string> receive() override {
            if (room.packets_.empty()) return {};
            std::string packet = std::move(room.packets_.front());
            room.packets_.pop_front();
            return packet;
        }

        ScriptedRoom& room;
    };

    ByteReader script_;
    net::Time now_{};
    std::optional<net::Time> started_;
    std::uint64_t key_ = 0;
    net::Update update_;
    std::string history_;
    std::size_t sent_ = 0;
    std::deque<std::string> packets_;
};

} // namespace

// A whole game, in a room that may send anything.
void try_input(std::string_view bytes) {
    ScriptedRoom room(bytes);
    App app({.size = {32, 16}, .flags = {{"level", 1}}}, std::make_shared<Assets>(),
            maker_of<Reader>(), {.headless = true, .ticks = 100, .join = "room:1/room"}, nullptr,
            {.clock = &room,
             .open_link = [&](const std::string& /*address*/) { return room.link(); },
             .seat_token = [](auto&&...) { return std::uint64_t{1}; }});
    for (int frames = 0; frames < 200 && app.frame() && !room.is_done(); ++frames) room.step();
}

} // namespace troupe::fuzz
