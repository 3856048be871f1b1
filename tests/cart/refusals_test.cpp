#include "cart/carts.hpp"
#include "cart/metering.hpp"
#include "core/bytes.hpp"
#include "support/process.hpp"

namespace troupe::test {
namespace {

std::string fault_of(const std::string& module) {
    return error_of([&] {
        auto run = start_cart(module);
        run.step();
        run.frame();
    });
}

/// `call("rect", 1, 2)` is a call with those numbers.
template <class... Numbers>
std::string call(std::string_view name, Numbers... numbers) {
    return fmt::format("(call ${}", name) +
           (std::string() + ... +
            fmt::format(" ({}.const {})", std::is_integral_v<Numbers> ? "i32" : "f64", numbers)) +
           ")";
}

std::string for_ever(const std::string& body) { return "(loop " + body + " (br 0))"; }

std::string repeated(std::string_view text, int times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

using Cases = std::vector<std::pair<std::string, std::string>>;

} // namespace

TEST(CartRefusals, EachEndsTheCommandWithOneLineAndStatusOne) {
    const Folder folder;
    const troupe_body bad{.x = 1e9, .flags = TROUPE_LIVE};
    for (const auto& [bytes, words] :
         Cases{{cart_of(for_ever("")), "in tick 0: troupe_tick: it has run out of fuel"},
               {cart_of("", for_ever("")), "troupe_draw: it has run out of fuel"},
               {cart_of("unreachable"), "it has trapped: unreachable"},
               {cart_of(call("step_cast", 0, 1), "", data_of({&bad, 1})),
                "step_cast: record 0: its position"},
               {assemble(R"((import "wasi_snapshot_preview1" "fd_write" (func)))"),
                "imports \"wasi_snapshot_preview1.fd_write\""},
               {"<html>", "a.wasm: is not a WebAssembly module"}}) {
        const Outcome outcome = run_troupe({"cart", folder.write("a.wasm", bytes), "--headless"});
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, AllOf(HasSubstr(words), testing::MatchesRegex("[^\n]*\n")));
    }
}

TEST(CartRefusals, NoCodeOutrunsTheMeter) {
    for (const auto& [module, words] : Cases{
             {cart_of("", "", "(func $go (loop (br 0))) (start $go)"),
              "start: it has run out of fuel"},
             {cart_of("(loop (block (br_table 1 1 (i32.const 0))))"), "run out of fuel"},
             {cart_of("(call $f (i32.const 60))", "",
                      "(func $f (param i32) (if (local.get 0) (then (call $f (i32.sub (local.get "
                      "0) (i32.const 1))) (call $f (i32.sub (local.get 0) (i32.const 1))))))"),
              "run out of fuel"},
             {cart_of(for_ever("(memory.fill (i32.const 0) (i32.const 1) (i32.const 500000))")),
              "run out of fuel"},
             {cart_of("(call $f)", "", "(func $f (call $f))"), "call stack exhausted"},
             {cart_of(for_ever("(global.set 0 (i64.const 99999))")),
              "uses a global that it does not have"},
             {cart_of("(drop (i32.load (i32.const -1)))"), "out of bounds memory access"},
             {cart_of(
                  "(if (i32.eq (memory.grow (i32.const 249)) (i32.const -1)) (then unreachable))"),
              "unreachable"}}) {
        EXPECT_THAT(fault_of(module), HasSubstr(words));
    }
    EXPECT_THAT(fault_of(cart_of("(call $f (i32.const 1500))", "",
                                 "(func $f (param i32) (if (local.get 0) (then (call $f (i32.sub "
                                 "(local.get 0) (i32.const 1))))) (i32.const 0) " +
                                     repeated("i32.eqz ", 20'000) +
                                     "drop (if (i32.eq (local.get 0) (i32.const 1000)) (then (call "
                                     "$log (i32.const -1) (i32.const 1)))))")),
                HasSubstr("run out of fuel")); // on its way back out, before the bad call
    // One arm of a long switch is not charged for the others.
    auto run = start_cart(
        cart_of(repeated("(if (i32.const 0) (then " + repeated("nop ", 200) + "))", 20)));
    run.step();
    EXPECT_LT(run->fuel_used(), 150);
    run = start_cart(cart_of(repeated("block ", 200) + "(br_table 199 (i32.const 0))" +
                             repeated("end nop nop nop nop ", 200)));
    run.step();
    EXPECT_LT(run->fuel_used(), 150);
}

TEST(CartRefusals, APileThatWouldTakeSecondsToPush) {
    Random random(1);
    std::vector<troupe_body> records;
    while (records.size() < 2048) {
        const double speed = random.chance(0.5) ? 4096 : -4096;
        records.push_back({random.real(0, 40),
                           random.real(0, 40),
                           speed,
                           speed,
                           speed,
                           speed,
                           {0, 0, 8, 8},
                           {},
                           1,
                           1,
                           0,
                           TROUPE_LIVE | TROUPE_PUSHABLE | TROUPE_CARRIES});
    }
    EXPECT_THAT(fault_of(cart_of(call("step_cast", 0, 2048), "", data_of(records))),
                HasSubstr("too much work"));
}

TEST(CartRefusals, AModulePastALimitOrOutsideTheInterface) {
    const auto whole = [](const std::string& first) {
        return assemble(
            first +
            R"((memory (export "memory") 1) (func (export "troupe_tick")) (func (export "troupe_draw")))");
    };
    for (const auto& [module, words] :
         Cases{{assemble("(memory 257)"), "has 257 pages of memory, and a cart may have 256"},
               {whole("(table 65537 funcref)"), "65537 table entries"},
               {whole("(func (local " + repeated("i64 ", 2049) + "))"), "2049 locals"},
               {whole("(func " + repeated("block ", 1030) + repeated("end ", 1030) + ")"),
                "blocks inside each other"},
               {whole("(table 1 funcref) (func (drop (table.size 0)))"), "instruction (0xfc10)"},
               {whole("(func (drop (v128.const i64x2 0 0)))"), "without SIMD"},
               {whole(R"((import "troupe" "clock" (func)))"),
                "\"troupe.clock\", which this Troupe does not have"},
               {whole(R"((import "troupe" "clear" (func (param i64))))"), "with other parameters"},
               {whole(R"((func (export "troupe_interface_2")))"), "has only version 1"},
               {whole(R"((func (export "troupe_init") (param i32)))"), "it must have none"},
               {whole("(func (result i32))"), "is not valid WebAssembly"},
               {whole(R"((data (i32.const 65535) "ab"))"), "cannot be started"},
               {assemble(R"((memory (export "memory") 1) (func (export "troupe_tick")))"),
                "does not export \"troupe_draw\""},
               {assemble(R"((func (export "troupe_tick")))"), "does not export \"memory\""}}) {
        EXPECT_THAT(fault_of(module), HasSubstr(words));
    }
    const std::string sound = cart_of("");
    for (std::size_t size = 0; size < sound.size(); size += 7)
        EXPECT_THROW(carts::open_cart(sound.substr(0, size)), Error);
}

TEST(CartRefusals, EveryPointerLengthAndNumberIsChecked) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    for (const auto& [code, words] :
         Cases{{call("log", 524'280, 9), "log: 9 bytes at 524280 are not all in the cart's memory"},
               {call("log", -1, 2), "not all in the cart's memory"},
               {call("log", 0, -1), "at most 1,024 bytes"},
               {call("step_cast", 0, 4097), "at most 4,096 records"},
               {call("step_cast", 524'200, 1), "not all in the cart's memory"},
               {call("held", 9, 0) + "drop", "there is no action 9"},
               {call("random", 1, 0) + "drop", "random: "},
               {call("play", 2, 1.0, 0.0, 1.0), "there is no sound 2"},
               {call("play", 1, nan, 0.0, 1.0), "give a gain"},
               {call("sprite", 0, 1) + "drop", "the cart has no"},
               {call("save", 0, 1, 0, 70'000), "room for 256 keys and 64 KB"},
               {call("set_cell", 0, 0, 0), "is outside the map"},
               {call("new_map", 513, 1, 16), "up to 512 cells a side"},
               {call("set_forces", nan, 0.0, 0.0, 0.0), "at most a million"},
               {call("clear", 0), "clear: can be called only in troupe_draw"},
               {for_ever(call("step_cast", 0, 0)), "too much work"},
               {for_ever(call("new_map", 512, 512, 8)), "too much work"},
               {for_ever(call("play", 1, 1.0, 0.0, 1.0)), "too much work"}}) {
        EXPECT_THAT(fault_of(cart_of(code)), HasSubstr(words));
    }
    for (const auto& [code, words] :
         Cases{{call("quit"), "cannot be called in troupe_draw"},
               {call("draw_sprite", 1, 2, 0, 0, 0), "sprite 1 has no frame 2"},
               {call("rect", 2'000'000'000, 0, 9, 9, 0), "at most 1,000,000 px"},
               {call("text", 0, 1, 0, 0, 0, 999, 0), "the scale is from 1 to 16"},
               {for_ever(call("clear", 0)), "too much work"}}) {
        EXPECT_THAT(fault_of(cart_of("", code)), HasSubstr(words));
    }
}

TEST(CartRefusals, ABadRecordIsNamed) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    const std::vector<std::pair<troupe_body, std::string>> cases{
        {{.y = nan, .flags = 1}, "its position"},
        {{.velocity_x = 5000, .flags = 1}, "its velocity"},
        {{.thrust_y = nan, .flags = 1}, "its velocity"},
        {{.box = {0, 0, -1, 1}, .flags = 1}, "its box"},
        {{.confines = {0, 0, 1, -1}, .flags = 1}, "its confines"},
        {{.flags = 129}, "it has an unknown flag"},
        {{.flags = 1, .look = {.sprite = 2}}, "there is no sprite 2"}};
    for (const auto& [record, words] : cases) {
        const std::array records{troupe_body{}, record};
        EXPECT_THAT(fault_of(cart_of(call("step_cast", 0, 2), call("draw_cast", 0, 2, 0),
                                     data_of(records))),
                    HasSubstr("record 1: " + words));
    }
}

TEST(CartRefusals, AssetsThatAreDamagedOrTooLarge) {
    std::string bytes = carts::encode_assets(small_assets());
    bytes[20] = '?';
    EXPECT_REFUSED(carts::open_cart(carts::with_assets(cart_of(""), bytes)),
                   "its assets: is damaged");
    // Only a header, which claims 16,384 px a side.
    detail::ByteWriter bomb{std::string("\1\1a\1", 4)};
    bomb.text(std::string("\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\0\0\0\x40\0", 24));
    EXPECT_REFUSED(carts::decode_assets(detail::Envelope{"TROUPCRT", ""}.seal(bomb.bytes)),
                   "pixels in its pictures");
}

} // namespace troupe::test
