// An interface's list, which should cost the same whatever its length.
#include "wide/wide.hpp"

#include "context/driver.hpp"

#include <troupe/ui/interface.hpp>

namespace troupe::bench::interface_cases {
namespace {

/// Down is held, so it scrolls.
struct Shop {
    Context ctx;
    Interface screen;
    Interface copy;
    Image image{ctx.size()};
    std::uint64_t checksum = 0;
    int count;

    explicit Shop(int items) : count(items) {
        for (int i = 0; i < 200; ++i) step();
    }
    void step() {
        const Actions down = ctx.controls().action("down");
        detail::ContextDriver::tick(
            ctx, *this,
            {.players = {{.held = down, .pressed = ctx.tick() == 5 ? down : Actions{}}}});
    }
    void tick(Context& /*own*/) {
        Ui ui = screen.begin(ctx);
        ui.title("Shop");
        ui.list(count, [&](int i) {
            ui.button("Map no. " + std::to_string(i),
                      {.detail = "25", .tooltip = "It may lead to treasure."});
        });
        ui.button("Leave");
    }
    void draw() {
        Canvas canvas(image);
        screen.draw(canvas);
    }
};

WideCase long_and_short(const std::string& name, void (*call)(Shop&)) {
    const auto subject = [&](const char* length, int items) {
        return Subject{name + " a list of " + length, [=](int size) {
                           return Job{[=, shop = std::make_shared<Shop>(items)] {
                                          for (int i = 0; i < size; ++i) call(*shop);
                                      },
                                      1.0 * size};
                       }};
    };
    return {subject("10,000", 10'000), subject("100", 100), 6, 1.3};
}

WideCases cases() {
    return {long_and_short("ticking", [](Shop& shop) { shop.step(); }),
            long_and_short("drawing", [](Shop& shop) { shop.draw(); }),
            long_and_short("copying", [](Shop& shop) { shop.copy = Interface(shop.screen); }),
            long_and_short("the checksum of",
                           [](Shop& shop) { shop.checksum += Hasher().add(shop.screen).value(); })};
}

const WideTopic interface_topic("interface", cases);

} // namespace
} // namespace troupe::bench::interface_cases
