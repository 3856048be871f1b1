#include "platform/signals.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <thread>

namespace troupe::detail {
namespace {

std::array<struct sigaction, NSIG> usual_handlers{};
std::string crash_words;
std::string stuck_words;

void say_last(const std::string& words) {
    [[maybe_unused]] const auto written = write(STDERR_FILENO, words.data(), words.size());
}

void pass_on(int signal) {
    sigaction(signal, &usual_handlers[signal], nullptr);
    raise(signal);
}

void on_crash(int signal) {
    say_last(crash_words);
    pass_on(signal);
}

// A stack that has overflowed has no room for the handler. A sanitizer brings a spare of its own.
void add_spare_stack() {
    static std::array<char, 1 << 16> room;
    stack_t stack{};
    sigaltstack(nullptr, &stack);
    if ((stack.ss_flags & SS_DISABLE) == 0) return;
    stack.ss_sp = room.data();
    stack.ss_size = room.size();
    stack.ss_flags = 0;
    sigaltstack(&stack, nullptr);
}

constexpr std::array quit_signals{SIGINT, SIGTERM, SIGHUP};
std::atomic<int> last_quit_signal;
std::atomic<int> interrupts;
sem_t watchdog_alarm; // one of the few things that a handler may touch

void on_quit_signal(int signal) {
    const int error = errno;
    last_quit_signal = signal;
    if (signal == SIGINT) ++interrupts;
    sem_post(&watchdog_alarm);
    errno = error;
}

class Watchdog final : public QuitSignals {
public:
    explicit Watchdog(std::function<void()> rescue) : rescue_(std::move(rescue)) {
        last_quit_signal = interrupts = 0;
        sem_init(&watchdog_alarm, 0, 0);
        thread_ = std::thread([this] { watch(); });
        struct sigaction action{};
        action.sa_handler = on_quit_signal;
        action.sa_flags = SA_RESTART;
        for (const int signal : quit_signals) {
            // `nohup` has one ignored, and a game may have a handler of its own.
            sigaction(signal, nullptr, &usual_handlers[signal]);
            if (usual_handlers[signal].sa_handler == SIG_DFL) sigaction(signal, &action, nullptr);
        }
    }
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog() override {
        for (const int signal : quit_signals) sigaction(signal, &usual_handlers[signal], nullptr);
        over_ = true;
        sem_post(&watchdog_alarm);
        thread_.join();
    }

    bool received() override { return answered_ = last_quit_signal != 0; }

private:
    static void wait_for_alarm() {
        while (sem_wait(&watchdog_alarm) != 0) {
        }
    }

    void watch() {
        wait_for_alarm();
        // Other signals than Ctrl+C come in pairs by themselves, as when a terminal closes.
        timespec end{};
        clock_gettime(CLOCK_MONOTONIC, &end);
        end.tv_sec += 2;
        while (!over_ && interrupts < 2 &&
               (sem_clockwait(&watchdog_alarm, CLOCK_MONOTONIC, &end) == 0 || errno == EINTR)) {
        }
        // A game that has answered may take its time, to write a long clip.
        if (!over_ && interrupts < 2 && answered_) wait_for_alarm();
        if (over_) return;
        rescue_();
        if (!answered_) say_last(stuck_words);
        pass_on(last_quit_signal);
    }

    std::function<void()> rescue_;
    std::atomic<bool> answered_ = false;
    std::atomic<bool> over_ = false;
    std::thread thread_;
};

} // namespace

void say_on_crash(const std::string& program, const std::string& hint) {
    const bool installed = !crash_words.empty();
    crash_words = program + ": crashed; " + hint + "\n";
    stuck_words = program + ": was stuck; " + hint + "\n";
    if (installed) return;
    add_spare_stack();
    struct sigaction action{};
    action.sa_handler = on_crash;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
        sigaction(signal, &action, &usual_handlers[signal]);
}

std::unique_ptr<QuitSignals> catch_quit_signals(std::function<void()> rescue) {
    return std::make_unique<Watchdog>(std::move(rescue));
}

} // namespace troupe::detail
