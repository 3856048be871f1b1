// Only a loop or a call can repeat an instruction. So each instruction is paid for in advance by
// the innermost loop or function around it. Past a point, each stretch between two branches pays
// for itself instead, so that one arm of a switch is not charged for all the others.
#include "cart/metered_code.hpp"

#include "cart/limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

namespace troupe::carts {

using detail::ByteReader;
using detail::ByteWriter;

namespace {

constexpr std::int64_t long_stretch = 24;
constexpr std::int64_t most_in_advance = 64;
constexpr std::int64_t check_cost = 8;
constexpr std::int64_t call_cost = 16;

enum Opcode : std::uint8_t {
    unreachable = 0x00,
    block = 0x02,
    loop = 0x03,
    if_ = 0x04,   // NOLINT(readability-identifier-naming)
    else_ = 0x05, // NOLINT(readability-identifier-naming)
    end = 0x0b,
    br = 0x0c,
    br_if = 0x0d,
    br_table = 0x0e,
    call = 0x10,
    call_indirect = 0x11,
    typed_select = 0x1c,
    global_get = 0x23,
    global_set = 0x24,
    i32_const = 0x41,
    i64_const = 0x42,
    f32_const = 0x43,
    f64_const = 0x44,
    i64_lt_s = 0x53,
    i32_shr_u = 0x76,
    i64_sub = 0x7d,
    i64_extend_u = 0xad,
    extended = 0xfc,
};
constexpr std::uint8_t no_result = 0x40;

[[noreturn]] void refuse_opcode(std::uint64_t opcode) {
    throw Error(
        fmt::format("uses an instruction ({:#x}) that a cart may not; build it without SIMD, "
                    "threads, exceptions, tail calls or table instructions",
                    opcode));
}

/// Code to put in at a place.
struct Charge {
    std::size_t at = 0;
    std::int64_t cost = 0;
    /// The cost is by the number of bytes on top of the stack.
    bool by_length = false;
};

class FunctionMeter {
public:
    FunctionMeter(std::string_view body, std::uint64_t fuel)
        : body_(body), in_(body), fuel_(fuel) {}

    std::string run() {
        std::uint64_t locals = 0;
        for (auto left = within(in_.count(), most::locals, "locals in a function"); left > 0;
             --left) {
            locals = within(locals + in_.count(0xffffffff), most::locals, "locals in a function");
            skip_value_type(in_);
        }
        open_repeat(static_cast<std::int64_t>(locals));
        while (!payers_.empty()) read_instruction();
        if (!in_.rest().empty()) throw Error("is damaged: a function goes on after its end");

        std::ranges::stable_sort(charges_, {}, &Charge::at);
        std::size_t copied = 0;
        for (const Charge& charge : charges_) {
            out_.bytes += body_.substr(copied, charge.at - copied);
            copied = charge.at;
            write(charge);
        }
        return out_.bytes + std::string(body_.substr(copied));
    }

private:
    std::size_t here() const { return body_.size() - in_.rest().size(); }

    void open_repeat(std::int64_t cost) {
        payers_.push_back(charges_.size());
        charges_.push_back({here(), cost + check_cost});
        stretch_ = {here()};
    }

    void end_stretch() {
        const bool is_short =
            stretch_.cost < long_stretch && charges_[payers_.back()].cost < most_in_advance;
        if (is_short || stretch_.cost == 0) {
            charges_[payers_.back()].cost += stretch_.cost;
        } else {
            charges_.push_back(stretch_);
        }
        stretch_ = {here()};
    }

    void read_instruction() {
        const std::size_t start = here();
        const std::uint64_t opcode = in_.fixed(1);
        if (opcode != block && opcode != end) ++stretch_.cost; // those two only mark places
        switch (opcode) {
        case block:
        case loop:
        case if_:
            read_block_type();
            within(payers_.size(), most::nesting, "blocks inside each other");
            if (opcode != block) end_stretch();
            return opcode == loop ? open_repeat(0) : payers_.push_back(std::size_t{payers_.back()});
        case else_: return end_stretch();
        case end: end_stretch(); return payers_.pop_back();
        case br_table:
            for (std::size_t left = in_.length() + 1; left > 0; --left) in_.count();
            return;
        case call_indirect: in_.count(); [[fallthrough]];
        case call:
            in_.count();
            stretch_.cost += call_cost;
            return;
        case typed_select: in_.count(1); return skip_value_type(in_);
        case global_get:
        case global_set:
            if (in_.count() >= fuel_) throw Error("uses a global that it does not have");
            return;
        case extended: return read_extended(start);
        default: return read_plain(opcode);
        }
    }

    void read_block_type() {
        const auto first = static_cast<unsigned char>(in_.rest().empty() ? 0 : in_.rest()[0]);
        if (first > no_result && first < 0x80) return skip_value_type(in_);
        in_.count(most::types);
    }

    void read_plain(std::uint64_t opcode) {
        const auto among = [&](int first, int last) {
            return opcode >= unsigned(first) && opcode <= unsigned(last);
        };
        if (among(i32_const, f64_const)) return skip_literal(in_, opcode);
        const bool alone =
            among(0x00, 0x01) || opcode == 0x0f || among(0x1a, 0x1b) || among(0x45, 0xc4);
        const bool one_number = among(br, br_if) || among(0x20, 0x22) || among(0x3f, 0x40);
        const bool reaches_memory = among(0x28, 0x3e);
        if (!alone && !one_number && !reaches_memory) refuse_opcode(opcode);
        if (reaches_memory)
            in_.count(3); // a larger alignment would mean that a third number follows
        if (!alone) in_.count(0xffffffff);
    }

    void read_extended(std::size_t start) {
        constexpr std::uint64_t last_conversion = 7;
        constexpr std::uint64_t memory_copy = 10;
        constexpr std::uint64_t memory_fill = 11;
        const std::uint64_t opcode = in_.count(0xff);
        if (opcode <= last_conversion) return;
        if (opcode != memory_copy && opcode != memory_fill) refuse_opcode(extended << 8 | opcode);
        in_.count(0);
        if (opcode == memory_copy) in_.count(0);
        stretch_.cost += call_cost;
        charges_.push_back({start, 0, true});
    }

    void put(std::initializer_list<std::uint8_t> bytes) {
        for (const std::uint8_t byte : bytes) out_.fixed(byte, 1);
    }
    void put_global(Opcode opcode, std::uint64_t index) {
        put({opcode});
        out_.count(index);
    }

    void write(const Charge& charge) {
        const bool by_length = charge.by_length;
        if (by_length) put_global(global_set, fuel_ + 1);
        put_global(global_get, fuel_);
        if (by_length) {
            put_global(global_get, fuel_ + 1);
            put({i32_const, 5, i32_shr_u, i64_extend_u});
        } else {
            put({i64_const}); // signed, so its last byte must be below 64
            for (auto rest = charge.cost; true; rest >>= 7) {
                put({static_cast<std::uint8_t>((rest & 127) | (rest >= 64 ? 128 : 0))});
                if (rest < 64) break;
            }
        }
        put({i64_sub});
        put_global(global_set, fuel_);

        put_global(global_get, fuel_);
        put({i64_const, 0, i64_lt_s, if_, no_result, unreachable, end});
        if (by_length) put_global(global_get, fuel_ + 1);
    }

    std::string_view body_;
    ByteReader in_;
    std::uint64_t fuel_;
    std::vector<Charge> charges_;
    std::vector<std::size_t> payers_; // for each open block, the charge of its loop or function
    Charge stretch_;
    ByteWriter out_;
};

} // namespace

std::string metered_function(std::string_view body, std::uint64_t fuel) {
    return FunctionMeter(body, fuel).run();
}

std::uint64_t within(std::uint64_t count, std::uint64_t limit, const char* what) {
    if (count > limit)
        throw Error(fmt::format("has {} {}, and a cart may have {}", count, what, limit));
    return count;
}

void skip_value_type(ByteReader& in) {
    const std::uint64_t type = in.fixed(1);
    if (type < 0x7c || type > 0x7f)
        throw Error("uses a vector or a reference, which a cart may not");
}

void skip_literal(ByteReader& in, std::uint64_t opcode) {
    if (opcode >= f32_const) {
        in.take(opcode == f32_const ? 4 : 8);
    } else {
        in.count();
    }
}

} // namespace troupe::carts
