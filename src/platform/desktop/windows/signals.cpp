// What Windows has in place of signals: exceptions, console events and the end of a session.
#include "platform/signals.hpp"

#include "platform/console.hpp"
#include "platform/desktop/windows/win32.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <future>
#include <mutex>
#include <thread>

namespace troupe::detail {
namespace {

std::string crash_words;
std::string stuck_words;

// On a new thread, since the one that crashed may have no stack left, and its window must not be
// handed any more messages.
void tell_of_crash() {
    const auto tell = [](void* /*unused*/) -> DWORD {
        std::fputs(crash_words.c_str(), stderr);
        show_fault(crash_words);
        return 0;
    };
    if (HANDLE thread = CreateThread(nullptr, 0, tell, nullptr, 0, nullptr))
        WaitForSingleObject(thread, INFINITE);
}

LONG WINAPI on_exception(EXCEPTION_POINTERS* /*exception*/) {
    tell_of_crash();
    return EXCEPTION_EXECUTE_HANDLER; // which ends the process
}

void on_abort(int /*signal*/) {
    tell_of_crash();
    TerminateProcess(GetCurrentProcess(), 3); // or the C library would show a box of its own
}

/// Windows ends the process once a handler returns, so each waits for the game to have quit. They
/// run on other threads than the game's, which may be stuck, or held by a drag of its window.
class SessionWatch final : public QuitSignals {
public:
    explicit SessionWatch(std::function<void()> rescue) : rescue_(std::move(rescue)) {
        current = this;
        std::promise<HWND> opened;
        std::future<HWND> window = opened.get_future();
        thread_ = std::thread(listen, std::move(opened));
        window_ = window.get();
        SetConsoleCtrlHandler(on_console_event, TRUE);
    }
    SessionWatch(const SessionWatch&) = delete;
    SessionWatch& operator=(const SessionWatch&) = delete;
    ~SessionWatch() override {
        over_.set_value();
        {
            const std::scoped_lock lock(in_use);
            current = nullptr;
        }
        SetConsoleCtrlHandler(on_console_event, FALSE);
        if (window_ != nullptr) PostMessageW(window_, stop_listening, 0, 0);
        thread_.join();
    }

    bool received() override { return answered_ = asked_.load(); }

private:
    static constexpr UINT stop_listening = WM_APP;

    static void see_game_out() {
        const std::scoped_lock lock(in_use);
        if (current == nullptr) return;
        current->asked_ = true;
        if (current->ended_.wait_for(std::chrono::seconds(2)) == std::future_status::ready) return;
        current->rescue_();
        if (!current->answered_) std::fputs(stuck_words.c_str(), stderr);
    }

    static BOOL WINAPI on_console_event(DWORD /*event*/) {
        see_game_out();
        return FALSE;
    }

    static LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM first, LPARAM second) {
        if (message == WM_ENDSESSION && first != 0) see_game_out();
        if (message == stop_listening) PostQuitMessage(0);
        // An installer or taskkill asks each of a program's windows to close.
        if (message != WM_CLOSE) return DefWindowProcW(window, message, first, second);
        see_game_out();
        return 0;
    }

    // Only a top-level window hears of the session's end. This one is never shown.
    static void listen(std::promise<HWND> opened) {
        WNDCLASSW kind{};
        kind.lpfnWndProc = on_message;
        kind.hInstance = GetModuleHandleW(nullptr);
        kind.lpszClassName = L"TroupeSessionWatch";
        RegisterClassW(&kind);
        HWND window = CreateWindowExW(0, kind.lpszClassName, L"", 0, 0, 0, 0, 0, nullptr, nullptr,
                                      kind.hInstance, nullptr);
        opened.set_value(window);
        if (window == nullptr) return;
        for (MSG message; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
        DestroyWindow(window);
    }

    static inline std::mutex in_use;
    static inline SessionWatch* current = nullptr;

    std::function<void()> rescue_;
    std::atomic<bool> asked_ = false;
    std::atomic<bool> answered_ = false;
    std::promise<void> over_;
    std::future<void> ended_ = over_.get_future();
    HWND window_ = nullptr;
    std::thread thread_;
};

} // namespace

void say_on_crash(const std::string& program, const std::string& hint) {
    crash_words = program + ": crashed; " + hint + "\n";
    stuck_words = program + ": was stuck; " + hint + "\n";
    ULONG spare_stack = 1 << 16;
    SetThreadStackGuarantee(&spare_stack);
    SetUnhandledExceptionFilter(on_exception);
    std::signal(SIGABRT, on_abort);
}

std::unique_ptr<QuitSignals> catch_quit_signals(std::function<void()> rescue) {
    return std::make_unique<SessionWatch>(std::move(rescue));
}

} // namespace troupe::detail
