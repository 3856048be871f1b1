// g++ 12.2 gives a std::filesystem::path back as UTF-8, but reads one with mbrtowc, which in
// Windows' own C library knows no UTF-8 and takes each byte for a character. The linker puts this
// in its place, so that every string that the engine or a game makes a path of is read as UTF-8.
#include <troupe/text/utf8.hpp>

#include <cstring>
#include <cwchar>

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker's name
extern "C" std::size_t __wrap_mbrtowc(wchar_t* out, const char* bytes, std::size_t size,
                                      std::mbstate_t* state) {
    static std::mbstate_t own_state{};
    if (state == nullptr) state = &own_state;
    // A character of four bytes takes two calls: one for its first byte, and one for the rest.
    wchar_t unit = 0;
    std::memcpy(&unit, state, sizeof unit);
    *state = {};
    if (bytes == nullptr) return 0;
    if (size == 0) return static_cast<std::size_t>(-2);
    std::size_t taken = 3;
    if (unit == 0) {
        std::string_view rest(bytes, size);
        const char32_t character = troupe::take_character(rest);
        unit = static_cast<wchar_t>(character);
        taken = size - rest.size();
        if (character > 0xffff) {
            const auto second = static_cast<wchar_t>(0xdc00 + (character & 0x3ff));
            std::memcpy(state, &second, sizeof second);
            unit = static_cast<wchar_t>(0xd800 + ((character - 0x10000) >> 10));
            taken = 1;
        }
    }
    if (out != nullptr) *out = unit;
    return unit == 0 ? 0 : taken;
}
