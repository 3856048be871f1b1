#include "cart/carts.hpp"

#include "cart/metering.hpp"
#include "support/art.hpp"
#include "support/process.hpp"

namespace troupe::test {

std::string assemble(std::string_view text) {
    const Folder folder;
    const Outcome outcome = run(
        {"wat2wasm", "--enable-all", "--no-check", folder.write("cart.wat", text), "--output=-"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.out;
}

std::string cart_of(std::string_view tick, std::string_view draw, std::string_view more) {
    std::string imports;
    carts::CartCall* const nobody = nullptr;
    for (const carts::HostFunction& function : carts::host_functions(nobody)) {
        std::string types;
        for (const char letter : function.parameters) types += letter == 'i' ? " i32" : " f64";
        imports += fmt::format(R"((import "troupe" "{0}" (func ${0} (param{1}) {2})))",
                               function.name, types, function.gives_integer ? "(result i32)" : "");
    }
    return assemble(fmt::format(R"((module {} (memory (export "memory") 8) {}
        (func (export "troupe_tick") {}) (func (export "troupe_draw") {})))",
                                imports, more, tick, draw));
}

std::string data_of(std::span<const troupe_body> records) {
    std::string text = "(data (i32.const 0) \"";
    for (const std::byte byte : std::as_bytes(records))
        text += fmt::format("\\{:02x}", static_cast<int>(byte));
    return text + "\")";
}

carts::CartAssets small_assets() {
    return {{{"dot", {picture_of("r"), picture_of("g")}}},
            {{"beep", std::make_shared<const Sound>(Sound{.samples = {1, 2, 3}})}},
            {}};
}

TestRun<carts::Cart> start_cart(const std::string& module, const carts::CartAssets& assets) {
    return TestRun<carts::Cart>({carts::cart_settings}, carts::open_cart(carts::with_assets(
                                                            module, carts::encode_assets(assets))));
}

} // namespace troupe::test
