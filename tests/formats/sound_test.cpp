#include "core/bytes.hpp"
#include "core/files.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <troupe/audio/mixer.hpp>

#include <cstring>

namespace troupe::test {
namespace {

std::string wav(int format, int channels, int bits, std::string_view data) {
    detail::ByteWriter out{"RIFF"};
    out.fixed(data.size() + 48, 4);
    out.bytes += std::string("WAVEJUNK\3\0\0\0abc\0fmt \20\0\0\0", 24);
    for (const auto& [value, size] : {std::pair(format, 2),
                                      {channels, 2},
                                      {11'025, 4},
                                      {11'025 * channels * bits / 8, 4},
                                      {channels * bits / 8, 2},
                                      {bits, 2}})
        out.fixed(value, size);
    out.bytes += "data";
    out.fixed(data.size(), 4);
    return out.bytes + std::string(data);
}

struct SoundFiles : Files {
    const std::string ogg = read_file(project_file("examples/platformer/assets/waltz.ogg"));

    std::vector<std::int16_t> samples(std::string_view bytes) const {
        write("a.WAV", bytes);
        return assets()->sound("a.WAV")->samples;
    }
};

} // namespace

TEST_F(SoundFiles, EveryDepthOfWavGivesTheSameSamples) {
    using namespace std::string_view_literals;
    const auto half_each_way = ElementsAre(16384, -16384);
    EXPECT_THAT(samples(wav(1, 1, 8, "\xc0\x40")), half_each_way);
    EXPECT_THAT(samples(wav(1, 2, 16, "\0\x40\0\xc0"sv)), half_each_way);
    EXPECT_THAT(samples(wav(1, 1, 24, "\0\0\x40\0\0\xc0"sv)), half_each_way);
    EXPECT_THAT(samples(wav(3, 1, 32, "\0\0\0\x3f\0\0\0\xbf"sv)), half_each_way);
    EXPECT_EQ(assets()->sound("a.WAV")->rate, 11'025);
}

TEST_F(SoundFiles, ABadOneIsRefusedWithItsCause) {
    EXPECT_REFUSED(samples(wav(1, 1, 8, std::string(100, 'a')).substr(0, 90)), "a.WAV: is cut off");
    EXPECT_REFUSED(samples(wav(1, 6, 8, "abcdef")), "6 channels; save it as mono or stereo");
    EXPECT_REFUSED(samples("hello"), "is not a WAV or Ogg sound");
    EXPECT_REFUSED(samples(ogg.substr(0, ogg.size() / 2)), "is cut off");
    EXPECT_REFUSED(samples(std::string(ogg).replace(9000, 2, "no")), "checksum does not match");
    EXPECT_THAT(findings("a.WAV"), HasSubstr("is damaged"));
}

TEST_F(SoundFiles, StreamedMusicLoopsExactlyAsTheUnpackedSoundDoes) {
    write("waltz.ogg", ogg);
    const auto all = assets();
    EXPECT_THAT(all->music("waltz.ogg")->samples, IsEmpty());
    const std::size_t length = all->sound("waltz.ogg")->samples.size();
    EXPECT_EQ(length, 491'520);
    const auto played = [&](std::shared_ptr<const Sound> track) {
        Mixer mixer(1000); // few samples, and all the same decoding
        std::vector<float> out(2 * length / 32 + 4000);
        mixer.set_music(std::move(track), 0);
        mixer.mix(out);
        return out;
    };
    EXPECT_TRUE(played(all->music("waltz.ogg")) == played(all->sound("waltz.ogg")));
}

TEST_F(SoundFiles, AGameIsHeardOnARealDeviceAndRunsSilentWithoutOne) {
    const std::string raw = folder.path("out.raw");
    const auto play = [&](const std::string& driver, const char* flag, const std::string& file) {
        return run(
            {program("platformer"), flag, file, "--ticks", "40"},
            {"SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=" + driver, "SDL_DISKAUDIOFILE=" + raw});
    };
    const auto peak = [&] {
        const std::string bytes = read_file(raw);
        std::vector<float> heard(bytes.size() / sizeof(float) + 1);
        std::memcpy(heard.data(), bytes.data(), bytes.size());
        return std::ranges::max(heard);
    };
    EXPECT_EQ(play("disk", "--record", folder.path("run.rec")).status, 0);
    EXPECT_THAT(peak(), AllOf(testing::Gt(0.02), testing::Le(1)));
    EXPECT_EQ(play("disk", "--resume", folder.path("run.rec")).status, 0);
    EXPECT_EQ(peak(), 0);
    EXPECT_EQ(play("none", "--replay", folder.path("run.rec")).status, 0);
}

} // namespace troupe::test
