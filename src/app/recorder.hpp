#pragma once

#include "app/recording_file.hpp"
#include "app/runner.hpp"

namespace troupe::detail {

/// Makes the recording of a run's confirmed ticks, with a checksum for each second.
class Recorder final : public RunListener {
public:
    Recorder(const Settings& settings, RunStart start, const Assets& assets);

    const Recording& recording() const { return recording_; }
    /// Keeps that file up to date. If it cannot be written, the run ends only if `is_required`.
    void write_to(const std::filesystem::path& path, bool is_required);
    /// Null if none is being written.
    const RecordingFile* file() const { return file_ ? &*file_ : nullptr; }

    void input_confirmed(const TickInput& input, const InputFrame& before) override;
    bool wants_checksum(std::int64_t ticks) const override { return ticks % recording_.rate == 0; }
    void confirmed(const TickResult& result) override;
    void cut(std::int64_t ticks) override;

    void note_reload() { recording_.events.push_back({recording_.ticks, Event::Kind::reload}); }
    /// Covers the last part of a second, if the session is at the recording's end.
    void add_last_checksum(const Session& session);
    /// Marks the file as whole.
    void finish();

private:
    void add_checksum(std::int64_t ticks, Checksum checksum);
    void add_new_assets(std::int64_t ticks);
    void update_file();
    template <class Write>
    void try_writing(Write write);

    Recording recording_;
    const Assets& assets_;
    std::size_t assets_noted_ = 0;
    std::optional<RecordingFile> file_;
    bool is_required_ = false;
};

void warn_unrecorded(const Error& why);

} // namespace troupe::detail
