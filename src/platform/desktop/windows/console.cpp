#include "platform/console.hpp"

#include "platform/desktop/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>

#include <cstdio>

namespace troupe::detail {
namespace {

bool shows_faults = false;
std::wstring box_title;

std::wstring to_utf16(const std::string& text) {
    std::wstring wide(text.size(), L'\0');
    const int size = static_cast<int>(text.size());
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
    return wide;
}

bool leads_somewhere(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

} // namespace

void open_standard_streams(bool join_parent) {
    // Joining a console changes the handles.
    const bool has_output = leads_somewhere(STD_OUTPUT_HANDLE);
    const bool has_errors = leads_somewhere(STD_ERROR_HANDLE);
    const bool joined =
        join_parent && !(has_output && has_errors) && AttachConsole(ATTACH_PARENT_PROCESS) != 0;
    const auto open = [&](std::FILE* stream, bool is_open) {
        // fmt::print throws on a stream that leads nowhere.
        if (is_open) {
            _setmode(_fileno(stream), _O_BINARY);
        } else {
            std::freopen(joined ? "CONOUT$" : "NUL", "w", stream);
        }
    };
    open(stdout, has_output);
    open(stderr, has_errors);
    std::setvbuf(stderr, nullptr, _IONBF, 0); // here a pipe or a file would have a buffer
}

void show_faults_as(const std::string& title) {
    box_title = to_utf16(title);
    shows_faults = true;
}

void show_fault(const std::string& words) {
    if (!shows_faults) return;
    MessageBoxW(nullptr, to_utf16(words).c_str(), box_title.c_str(),
                MB_ICONERROR | MB_TASKMODAL | MB_SETFOREGROUND | MB_TOPMOST);
}

} // namespace troupe::detail
