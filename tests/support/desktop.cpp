#include "support/desktop.hpp"

#include <stdexcept>

namespace troupe::test {

Desktop::Desktop()
    : server_({"Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp",
               "-noreset"}) {
    if (!eventually([&] { return server_.output_so_far().ends_with('\n'); })) {
        throw std::runtime_error("Xvfb did not start: " + server_.errors_so_far());
    }
    number_ = std::to_string(std::stoi(server_.output_so_far()));
    manager_.emplace(std::vector<std::string>{"openbox", "--sm-disable", "--startup", "echo ready"},
                     std::vector{display()});
    if (!eventually([&] { return manager_->output_so_far().find("ready") != std::string::npos; })) {
        throw std::runtime_error("openbox did not start: " + manager_->errors_so_far());
    }
}

// Xlib and D-Bus keep memory until the process ends, so only the dummy window is checked for leaks.
Process Desktop::start(const std::vector<std::string>& command,
                       std::vector<std::string> environment) const {
    environment.insert(environment.end(),
                       {display(), "SDL_FRAMEBUFFER_ACCELERATION=0", "SDL_RENDER_DRIVER=software",
                        "ASAN_OPTIONS=detect_leaks=0"});
    return Process(command, environment);
}

std::string Desktop::xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "xdotool");
    return run(arguments, {display()}).out;
}

bool Desktop::focus(const std::string& title) const {
    return eventually([&] {
        xdotool({"search", "--onlyvisible", "--name", title, "windowactivate"});
        return xdotool({"getwindowfocus", "getwindowname"}) == title + "\n";
    });
}

// An X window dump ends with its rows. A pixel is blue, green, red, and perhaps a spare byte.
Image Desktop::screen() const {
    const std::string dump = run({"xwd", "-root", "-silent"}, {display()}).out;
    Image image({1280, 800});
    if (dump.size() < 3 * image.pixels().size()) return image;
    const auto* header = reinterpret_cast<const unsigned char*>(dump.data());
    const int pixel_bytes = header[47] / 8;
    const std::ptrdiff_t row_bytes = header[50] << 8 | header[51];
    for (int y = 0; y < 800; ++y) {
        const unsigned char* bytes = header + dump.size() - (800 - y) * row_bytes;
        for (Pixel& pixel : std::span(image.row(y), 1280)) {
            pixel = 0xff000000 | Pixel{bytes[0]} << 16 | Pixel{bytes[1]} << 8 | bytes[2];
            bytes += pixel_bytes;
        }
    }
    return image;
}

} // namespace troupe::test
