#include "fuzz.hpp"

#include "app/recording_file.hpp"

// Checksums would stop nearly every input at the door, so the bytes go inside a sound heading.
void troupe::fuzz::try_input(std::string_view bytes) {
    const std::size_t split = std::min(bytes.find("~~"), bytes.size());
    const std::string file = detail::Envelope{"TROUPREC", "recording", 1 + bytes.size() % 2}.seal(
                                 bytes.substr(0, split)) +
                             "o" + std::string(bytes.substr(std::min(split + 2, bytes.size())));
    const detail::Recording recording = detail::decode_recording(file);
    for (detail::Playhead head; head.tick < 200;) head.advance(recording);
}
