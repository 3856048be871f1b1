#include "app/recording_file.hpp"
#include "app/recording_folder.hpp"
#include "app/replay.hpp"
#include "app/timeline.hpp"
#include "core/files.hpp"
#include "support/expect.hpp"
#include "support/places.hpp"

#include <troupe/input/collector.hpp>

namespace troupe::test {
namespace {

using namespace detail;

struct Listener {
    std::vector<InputFrame> heard;

    void tick(Context& ctx) { heard.push_back(ctx.input().frame()); }
    void draw(Canvas& /*canvas*/) const {}
};

struct Recordings : testing::Test {
    Folder folder;
    const std::string path = folder.path("run.rec");
    InputCollector devices{ControlMap()};
    Random random{3};
    Timeline timeline{{}, nullptr, maker_of<Listener>(), 77, {}};
    std::vector<InputFrame> given;

    void tick() {
        given.push_back(devices.take_frame());
        timeline.record(given.back());
        timeline.step();
    }
    void type(int ticks, double presses_a_second) {
        const std::array keys{Key::left, Key::right, Key::space, Key::x, Key::up};
        for (int i = 0; i < ticks; ++i) {
            const Key key = keys.at(random.between(0, 4));
            if (random.chance(presses_a_second / 30))
                devices.set_button(key, !devices.is_down(key));
            tick();
        }
    }
    std::string written() {
        RecordingFile(path, timeline.recording()).finish(timeline.recording());
        return read_file(path);
    }
};

std::vector<InputFrame> frames_of(const Recording& recording) {
    std::vector<InputFrame> frames;
    for (Playhead head; head.tick < recording.ticks;) frames.push_back(head.advance(recording));
    return frames;
}

} // namespace

TEST_F(Recordings, EveryKindOfInputComesBackAsItWas) {
    for (int i = 0; i < 4000; ++i) {
        const int pad = random.between(0, 2);
        switch (random.between(0, 7)) {
        case 0: devices.set_button(Key::space, random.chance(0.5)); break;
        case 1: devices.connect_pad(pad, "pad"); break;
        case 2: devices.disconnect_pad(pad); break;
        case 3: devices.set_pad_axis(pad, random.between(0, 5), random.real(-1, 1)); break;
        case 4:
            devices.move_mouse({random.between(-1000, 1000), static_cast<int>(random.next())});
            break;
        case 5: devices.turn_wheel(random.between(-3, 3)); break;
        case 6: devices.set_action({random.next()}, pad, random.chance(0.5)); break;
        default: tick();
        }
    }
    const Recording read = decode_recording(written());
    EXPECT_TRUE(frames_of(read) == given);
    EXPECT_TRUE(static_cast<GameOf<Listener>&>(timeline.session().game()).game.heard == given);
    EXPECT_EQ(read.seed, 77);
}

TEST_F(Recordings, TenMinutesOfBusyTypingAreUnder100KB) {
    type(36'000, 10);
    EXPECT_LT(written().size(), 100'000);
}

TEST_F(Recordings, AnyChangedByteOrLostEndIsRefused) {
    type(150, 10);
    const std::string whole = written();
    for (std::size_t at = 0; at < whole.size(); ++at) {
        EXPECT_THROW(decode_recording(whole.substr(0, at)), Error) << at;
        for (const int bit : {1, 16, 128}) {
            std::string damaged = whole;
            damaged[at] = static_cast<char>(damaged[at] ^ bit);
            EXPECT_THROW(decode_recording(damaged), Error) << at;
        }
    }
    EXPECT_REFUSED(read_recording(folder.write("a.rec", "30 jump down")),
                   "a.rec: is not a Troupe recording");
    EXPECT_REFUSED(decode_recording(Envelope{"TROUPREC", "", 2}.seal("")), "from a later release");
}

TEST_F(Recordings, AnUnfinishedFilePlaysToTheEndOfItsLastSecond) {
    type(150, 10);
    const RecordingFile file(path, timeline.recording());
    const std::string bytes = read_file(path);
    std::vector<InputFrame> frames = frames_of(decode_recording(bytes));
    ASSERT_EQ(frames.size(), 180);
    frames.resize(150);
    EXPECT_TRUE(frames == given);
    EXPECT_EQ(decode_recording(bytes.substr(0, bytes.size() - 1)).ticks, 180);
}

TEST_F(Recordings, AnotherReleasesInputIsUsedButNotItsChecksums) {
    devices.set_button(Key::space, true);
    type(60, 0);
    Recording recording = timeline.recording();
    recording.events.back().first ^= 1;
    const auto play = [&](const Recording& stored) {
        Replay replay(stored, "old.rec", {}, true);
        Session session({}, nullptr, maker_of<Listener>(), 77);
        for (int i = 0; i < 60; ++i) {
            session.tick(replay.next_input(), true);
            replay.check(session);
        }
        return session.context().input().held("left");
    };
    EXPECT_REFUSED(play(recording), "old.rec: the run first differs");
    recording.engine = "0.0.1";
    std::swap(recording.actions[0], recording.actions[4]); // what is now jump was then left
    EXPECT_TRUE(play(recording));
}

TEST_F(Recordings, TheFirstFormatStillOpens) {
    const Recording stored = read_recording(project_file("tests/app/stored/version_1.rec"));
    const std::vector<InputFrame> frames = frames_of(stored);
    ASSERT_EQ(frames.size(), 130);
    EXPECT_EQ(stored.seed, 5);
    const ControlMap map;
    EXPECT_TRUE(Input(map, frames[30]).pressed("jump") && Input(map, frames[42]).released("jump"));
    EXPECT_TRUE(Input(map, frames[129]).held("left", 1));
    EXPECT_EQ(frames[60].mouse, (Point{120, -45}));
    EXPECT_EQ(frames[61].wheel, -1);
    EXPECT_EQ(Input(map, frames[70]).stick().x, 1);
}

TEST_F(Recordings, OnlyTheLastTwentyRunsAreKept) {
    folder.write("runs/mine.rec", "");
    for (int i = 0; i < 25; ++i) make_room_for(new_recording_in(folder.path("runs")));
    EXPECT_FALSE(std::filesystem::exists(folder.path("runs/00005.rec")));
    for (const char* name : {"runs/00006.rec", "runs/00025.rec", "runs/mine.rec"})
        EXPECT_TRUE(std::filesystem::exists(folder.path(name))) << name;
}

TEST_F(Recordings, LargeOnesAreKeptOnlyUpToALimitInBytes) {
    for (int i = 0; i < 5; ++i) {
        const std::filesystem::path newest = new_recording_in(folder.path("runs"));
        std::filesystem::resize_file(newest, Saves::max_bytes);
        make_room_for(newest);
    }
    EXPECT_FALSE(std::filesystem::exists(folder.path("runs/00003.rec")));
    EXPECT_TRUE(std::filesystem::exists(folder.path("runs/00004.rec")));
    EXPECT_NE(new_recording_in(folder.path("runs")), new_recording_in(folder.path("runs")));
}

} // namespace troupe::test
