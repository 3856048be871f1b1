#include "cart/metering.hpp"

#include "cart/limits.hpp"
#include "cart/metered_code.hpp"

#include <troupe/core/names.hpp>

#include <algorithm>
#include <array>

namespace troupe::carts {

using detail::ByteReader;
using detail::ByteWriter;

namespace {

using namespace std::string_view_literals;

constexpr std::string_view wasm_magic = "\0asm\1\0\0\0"sv;
constexpr std::string_view assets_section = "troupe.assets";
constexpr std::string_view id_section = "troupe.id";

enum Section : std::uint8_t {
    custom,
    type,
    import,
    function,
    table,
    memory,
    global,
    exports,
    start,
    element,
    code,
    data,
    data_count
};

void skip_constant(ByteReader& in) {
    const std::uint64_t opcode = in.fixed(1);
    if (opcode < 0x41 || opcode > 0x44)
        throw Error("has a global or a segment that is not set by a plain number");
    skip_literal(in, opcode);
    if (in.fixed(1) != 0x0b)
        throw Error("has a global or a segment that is not set by a plain number");
}

class Rewriter {
public:
    explicit Rewriter(std::string_view module) {
        if (!module.starts_with(wasm_magic)) throw Error("is not a WebAssembly module");
        within(module.size(), most::file_bytes, "bytes");
        for (ByteReader in(module.substr(wasm_magic.size())); !in.rest().empty();) {
            const std::uint64_t id = in.fixed(1);
            ByteReader contents(in.text());
            if (id > data_count) throw Error("has a section that a cart may not have");
            if (id != custom && !sections_[id].empty()) throw Error("has the same section twice");
            if (id != custom) sections_[id] = contents.rest();
            const std::string_view name = id == custom ? contents.text() : "";
            if (name == assets_section) result_.assets = contents.rest();
            if (name == id_section) result_.id = contents.rest();
        }
    }

    MeteredModule run() {
        out_.bytes = wasm_magic;
        copy(type, most::types, "types", check_type);
        copy(import, most::imports, "imports", check_import);
        copy(function, most::functions, "functions", [](ByteReader& in) { in.count(most::types); });
        copy(table, 1, "tables", check_table);
        add_memory();
        add_globals();
        add_exports();
        copy(element, most::types, "table segments", check_elements);
        add_code();
        copy(data, most::types, "data segments", check_data);
        result_.bytes = std::move(out_.bytes);
        return std::move(result_);
    }

private:
    ByteReader open(Section id) const {
        return ByteReader(sections_[id].empty() ? "\0"sv : sections_[id]);
    }

    void add(Section id, std::uint64_t count, std::string_view entries) {
        ByteWriter contents;
        contents.count(count);
        contents.bytes += entries;
        out_.fixed(id, 1);
        out_.text(contents.bytes);
    }

    /// Gives the number of entries, and their bytes.
    template <class Check>
    std::pair<std::uint64_t, std::string> checked(Section id, std::uint64_t limit, const char* what,
                                                  Check check) {
        ByteReader in = open(id);
        const std::uint64_t count = within(in.count(), limit, what);
        const std::string_view entries = in.rest();
        for (std::uint64_t i = 0; i < count; ++i) check(in);
        if (!in.rest().empty()) throw Error("is damaged: a section is longer than its contents");
        return {count, std::string(entries)};
    }
    template <class Check>
    void copy(Section id, std::uint64_t limit, const char* what, Check check) {
        const auto [count, entries] = checked(id, limit, what, check);
        add(id, count, entries);
    }

    static void check_type(ByteReader& in) {
        if (in.fixed(1) != 0x60) throw Error("has a type that is not a function's");
        for (auto left = within(in.count(), most::parameters, "parameters"); left > 0; --left)
            skip_value_type(in);
        for (auto left = within(in.count(), most::results, "results"); left > 0; --left)
            skip_value_type(in);
    }

    static void check_import(ByteReader& in) {
        const std::string module(in.text());
        const std::string name(in.text());
        if (module != "troupe" || in.fixed(1) != 0)
            throw Error("imports " + quote(module + "." + name) +
                        ", but a cart can import only the functions of \"troupe\"");
        in.count(most::types);
    }

    static void check_table(ByteReader& in) {
        if (in.fixed(1) != 0x70) throw Error("has a table that is not of functions");
        const bool has_most = in.count(1) != 0;
        within(in.count(), most::table_entries, "table entries");
        if (has_most) in.count();
    }

    static void check_elements(ByteReader& in) {
        const std::uint64_t form = in.count();
        if (form != 0 && form != 2)
            throw Error("has a table segment that is not a plain list of functions");
        if (form == 2) in.count(0);
        skip_constant(in);
        if (form == 2) in.count(0);
        for (auto left = within(in.count(), most::table_entries, "table entries"); left > 0; --left)
            in.count();
    }

    static void check_data(ByteReader& in) {
        const std::uint64_t form = in.count(2);
        if (form == 1) throw Error("has a passive data segment, which a cart may not have");
        if (form == 2) in.count(0);
        skip_constant(in);
        in.text();
    }

    void add_memory() {
        ByteWriter limits;
        const auto [count, entries] = checked(memory, 1, "memories", [&](ByteReader& in) {
            const std::uint64_t form = in.count();
            if (form > 1) throw Error("has a shared or 64-bit memory, which a cart may not have");
            limits.count(1);
            limits.count(within(in.count(), most::memory_pages, "pages of memory"));
            limits.count(std::min(form == 1 ? in.count() : most::memory_pages, most::memory_pages));
        });
        add(memory, count, limits.bytes);
    }

    // The meter's own two come last: the fuel, and a place to put a length aside.
    void add_globals() {
        const auto [count, entries] = checked(global, most::types, "globals", [](ByteReader& in) {
            skip_value_type(in);
            in.fixed(1);
            skip_constant(in);
        });
        globals_ = count;
        add(global, count + 2, entries + std::string("\x7e\1\x42\0\x0b\x7f\1\x41\0\x0b"sv));
    }

    void add_exports() {
        ByteWriter kept;
        std::uint64_t count = 0;
        const auto keep = [&](std::string_view name, std::uint64_t kind, std::uint64_t index) {
            kept.text(name);
            kept.count(kind);
            kept.count(index);
            ++count;
        };
        checked(exports, most::types, "exports", [&](ByteReader& in) {
            const std::string_view name = in.text();
            const std::uint64_t kind = in.fixed(1);
            const std::uint64_t index = in.count(0xffffffff);
            if (name.starts_with("troupe_interface_") && name != "troupe_interface_1")
                throw Error("is written for " + quote(name) +
                            ", and this Troupe has only version 1");
            const std::array calls{"troupe_init"sv, "troupe_tick"sv, "troupe_draw"sv,
                                   "_initialize"sv};
            if (kind == 0 ? std::ranges::count(calls, name) > 0 : kind == 2 && name == "memory")
                keep(name, kind, index);
        });
        if (!sections_[start].empty()) keep(start_export, 0, open(start).count(0xffffffff));
        keep(fuel_export, 3, globals_);
        add(exports, count, kept.bytes);
    }

    void add_code() {
        within(sections_[code].size() + sections_[element].size(), most::code_bytes,
               "bytes of code");
        ByteWriter bodies;
        const auto [count, entries] =
            checked(code, most::functions, "functions",
                    [&](ByteReader& in) { bodies.text(metered_function(in.text(), globals_)); });
        add(code, count, bodies.bytes);
    }

    std::array<std::string_view, data_count + 1> sections_{};
    std::uint64_t globals_ = 0;
    ByteWriter out_;
    MeteredModule result_;
};

std::string with_section(std::string_view module, std::string_view name, std::string_view bytes) {
    if (!module.starts_with(wasm_magic)) throw Error("is not a WebAssembly module");
    ByteWriter out{std::string(wasm_magic)};
    for (ByteReader in(module.substr(wasm_magic.size())); !in.rest().empty();) {
        const std::uint64_t id = in.fixed(1);
        const std::string_view old = in.text();
        if (id == custom && ByteReader(old).text() == name) continue;
        out.fixed(id, 1);
        out.text(old);
    }
    ByteWriter contents;
    contents.text(name);
    contents.bytes += bytes;
    out.fixed(custom, 1);
    out.text(contents.bytes);
    return std::move(out.bytes);
}

} // namespace

MeteredModule meter(std::string_view module) { return Rewriter(module).run(); }

std::string with_assets(std::string_view module, std::string_view assets) {
    return with_section(module, assets_section, assets);
}

std::string with_id(std::string_view module, std::string_view id) {
    return with_section(module, id_section, id);
}

} // namespace troupe::carts
