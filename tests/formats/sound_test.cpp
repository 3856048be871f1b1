#include "core/bytes.hpp"
#include "core/files.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

#include <troupe/audio/mixer.hpp>
#include <troupe/content/pack.hpp>

#include <sndfile.h>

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
    static std::string sample(const std::string& name) {
        return read_file(project_file("tests/formats/samples/" + name));
    }
    /// A second of a rough tone, as libsndfile writes it.
    std::string encoded(int format, const std::string& title = "") const {
        SF_INFO info{};
        info.samplerate = 48'000;
        info.channels = 1;
        info.format = format;
        SNDFILE* file = sf_open(folder.path("made").c_str(), SFM_WRITE, &info);
        if (!title.empty()) sf_set_string(file, SF_STR_TITLE, title.c_str());
        std::vector<std::int16_t> tone(48'000);
        for (int i = 0; i < 48'000; ++i) tone[i] = static_cast<std::int16_t>(i % 97 * (i % 89));
        sf_write_short(file, tone.data(), 48'000);
        sf_close(file);
        return read_file(folder.path("made"));
    }
    /// libsndfile writes no tags of our choosing, so these take the place of a long title.
    std::string tagged(int format, const std::vector<std::string>& tags) const {
        const std::string title(100, '#');
        std::string file = encoded(format, title);
        const std::size_t end = file.find(title) + title.size();
        detail::ByteWriter out;
        out.fixed(tags.size(), 4);
        for (const std::string& tag : tags) {
            out.fixed(tag.size(), 4);
            out.bytes += tag;
        }
        const std::size_t start = file.starts_with("fLaC")      ? 46
                                  : file.find("OpusTags") < end ? file.find("OpusTags") + 8
                                                                : file.find("\3vorbis") + 7;
        const std::size_t filler = end - start - 4 - out.bytes.size(); // as the encoder's name
        detail::ByteWriter name;
        name.fixed(filler, 4);
        out.bytes.insert(0, name.bytes + std::string(filler, ' '));
        file.replace(start, out.bytes.size(), out.bytes);
        if (!file.starts_with("OggS")) return file;
        const std::size_t page = file.rfind("OggS", start);
        file.replace(page + 22, 4, 4, '\0');
        std::uint32_t crc = 0;
        for (const char byte : file.substr(page, file.find("OggS", end) - page)) {
            crc ^= std::uint32_t{static_cast<unsigned char>(byte)} << 24;
            for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> 31) * 0x04c11db7;
        }
        detail::ByteWriter sum;
        sum.fixed(crc, 4);
        return file.replace(page + 22, 4, sum.bytes);
    }
    std::pair<int, int> loop_of(std::string_view bytes) const {
        write("a.ogg", bytes);
        const auto track = assets()->music("a.ogg");
        return {track->loop_start, track->loop_end};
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
    EXPECT_REFUSED(samples("hello"), "is not a WAV, AIFF, Ogg, FLAC or MP3 sound");
    EXPECT_REFUSED(samples(ogg.substr(0, ogg.size() / 2)), "is cut off");
    EXPECT_REFUSED(samples(std::string(ogg).replace(9000, 2, "no")), "checksum does not match");
    EXPECT_THAT(findings("a.WAV"), HasSubstr("is damaged"));
}

TEST_F(SoundFiles, EachFormatPlaysWholeOrIsSaidToBeCutOff) {
    const std::string id3("ID3\3\0\0\0\0\0\2\0\0", 12);
    constexpr int pcm = SF_FORMAT_PCM_16;
    const auto with = [](int container, int codec) { return container | codec; };
    for (const int format :
         {with(SF_FORMAT_WAV, pcm), with(SF_FORMAT_WAV, pcm | SF_ENDIAN_BIG),
          with(SF_FORMAT_RF64, pcm), with(SF_FORMAT_W64, pcm), with(SF_FORMAT_AIFF, pcm),
          with(SF_FORMAT_AU, pcm), with(SF_FORMAT_CAF, pcm), with(SF_FORMAT_FLAC, pcm),
          with(SF_FORMAT_OGG, SF_FORMAT_VORBIS), with(SF_FORMAT_OGG, SF_FORMAT_OPUS),
          with(SF_FORMAT_MPEG, SF_FORMAT_MPEG_LAYER_III)}) {
        SCOPED_TRACE(fmt::format("{:x}", format));
        const std::string whole = encoded(format);
        EXPECT_EQ(samples(whole).size(), 48'000);
        EXPECT_EQ(samples(id3 + whole + "TAG" + std::string(125, ' ')).size() / 100, 480);
        EXPECT_REFUSED(samples(whole.substr(0, whole.size() * 4 / 5)), "is cut off");
    }
    EXPECT_REFUSED(samples(sample("cut_off.flac")), "is cut off");
}

TEST_F(SoundFiles, AnMp3WithNoHeaderPlaysToItsEnd) {
    const std::string mp3 = sample("no_header.mp3");
    EXPECT_NEAR(static_cast<double>(samples(mp3).size()) / 44'100, 4.05, 0.01);
    EXPECT_EQ(samples(std::string(40, '\0') + mp3 + "TAG" + std::string(125, 'a')), samples(mp3));
    EXPECT_EQ(samples(wav(0x55, 1, 0, mp3)), samples(mp3));
    EXPECT_REFUSED(samples(mp3.substr(0, mp3.size() - 30)), "is cut off");
    EXPECT_REFUSED(samples(std::string(mp3).replace(9000, 2000, 2000, 'x')), "is damaged");
}

TEST_F(SoundFiles, AnOggFileMayHoldFlacACoverOrOneStreamAfterAnother) {
    EXPECT_EQ(samples(sample("flac.ogg")).size(), 8820);
    EXPECT_EQ(samples(sample("cover.ogg")).size(), 22'050);
    EXPECT_THAT(assets()->music("a.WAV")->compressed,
                AllOf(HasSubstr("vorbis"), Not(HasSubstr("theora"))));
    EXPECT_EQ(samples(sample("cover.ogg") + sample("flac.ogg")).size(), 22'050 + 8820);
    EXPECT_REFUSED(samples(sample("cover.ogg") + ogg), "its rate or its channels change");
}

TEST_F(SoundFiles, AnOggFileThatLacksWholePagesIsNoticed) {
    const std::size_t last = ogg.rfind("OggS");
    const std::size_t before = ogg.rfind("OggS", last - 1);
    EXPECT_REFUSED(samples(ogg.substr(0, before) + ogg.substr(last)), "a part of it is missing");
    write("a.ogg", ogg.substr(0, last));
    EXPECT_THAT(findings("a.ogg"), HasSubstr("cut off"));
}

TEST_F(SoundFiles, NoneIsEmptyInSilence) {
    EXPECT_REFUSED(samples(wav(1, 1, 8, "")), "it has no samples");
    EXPECT_EQ(samples(wav(1, 1, 8, "") + "abcd").size(), 4);
    EXPECT_REFUSED(samples(std::string("\0\0\0\40ftypM4A ", 12) + std::string(40, 'a')), "AAC");
}

TEST_F(SoundFiles, Mp3AndFlacAreStreamedAndAgreeWithLibsndfile) {
    const int mp3 = int{SF_FORMAT_MPEG} | SF_FORMAT_MPEG_LAYER_III;
    const int flac = SF_FORMAT_FLAC;
    for (const auto& [format, rate, channels] : {std::array{mp3, 44'100, 2},
                                                 {mp3, 48'000, 1},
                                                 {mp3, 32'000, 2},
                                                 {mp3, 22'050, 2},
                                                 {mp3, 24'000, 1},
                                                 {mp3, 16'000, 2},
                                                 {mp3, 11'025, 1},
                                                 {mp3, 8000, 2},
                                                 {flac | SF_FORMAT_PCM_S8, 8000, 1},
                                                 {flac | SF_FORMAT_PCM_16, 44'100, 2},
                                                 {flac | SF_FORMAT_PCM_24, 12'345, 2}}) {
        SCOPED_TRACE(fmt::format("{:x} {}", format, rate));
        SF_INFO info{};
        info.samplerate = rate;
        info.channels = channels;
        info.format = format;
        // Sudden bursts make an encoder use its short blocks.
        std::vector<float> wave(24'000);
        for (int i = 0; i < 24'000; ++i)
            wave[i] = static_cast<float>(i / 2 % 97 * (i % 89)) / (i % 7000 < 900 ? 2e4F : 4e5F);
        SNDFILE* file = sf_open(folder.path("a.mp3").c_str(), SFM_WRITE, &info);
        sf_write_float(file, wave.data(), 24'000);
        sf_close(file);
        info = {};
        file = sf_open(folder.path("a.mp3").c_str(), SFM_READ, &info);
        ASSERT_EQ(sf_read_float(file, wave.data(), 24'000), 24'000);
        sf_close(file);

        Assets packed(pack_loader(pack_of(folder.path())));
        EXPECT_THAT(packed.music("a.mp3")->samples, IsEmpty());
        const std::vector<std::int16_t>& own = packed.sound("a.mp3")->samples;
        ASSERT_EQ(own.size(), 24'000);
        float worst = 0;
        for (int i = 0; i < 24'000; ++i)
            worst = std::max(worst, std::abs(wave[i] * 32768 - static_cast<float>(own[i])));
        EXPECT_LE(worst, format == mp3 ? 0.6F : 0.5F);
    }
}

TEST_F(SoundFiles, EveryStreamedFormatLoopsInAPackAsItsSamplesDo) {
    const auto played = [](std::shared_ptr<const Sound> track) {
        Mixer mixer;
        std::vector<float> out(200'000);
        mixer.set_music(std::move(track), 0);
        mixer.mix(out);
        return out;
    };
    for (const std::string& file :
         {tagged(int{SF_FORMAT_FLAC} | SF_FORMAT_PCM_16, {"LOOPSTART=12345", "LOOPEND=30001"}),
          encoded(int{SF_FORMAT_WAV} | SF_FORMAT_PCM_16),
          encoded(int{SF_FORMAT_MPEG} | SF_FORMAT_MPEG_LAYER_III)}) {
        write("a.wav", file);
        const auto track = Assets(pack_loader(pack_of(folder.path()))).music("a.wav");
        EXPECT_THAT(track->samples, IsEmpty());
        EXPECT_LE(track->compressed.size(), file.size());
        EXPECT_TRUE(played(track) == played(assets()->sound("a.wav")));
    }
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

TEST_F(SoundFiles, LoopTagsAreReadInEverySpelling) {
    constexpr int flac = int{SF_FORMAT_FLAC} | SF_FORMAT_PCM_16;
    constexpr int in_ogg = SF_FORMAT_OGG;
    for (const int format : {flac, in_ogg | SF_FORMAT_VORBIS, in_ogg | SF_FORMAT_OPUS}) {
        EXPECT_EQ(loop_of(tagged(format, {"LOOPLENGTH=500", "TITLE=a", "LOOPSTART=12000"})),
                  std::pair(12'000, 12'500));
    }
    using Tags = std::vector<std::string>;
    for (const Tags& tags :
         {Tags{"Loop_Start= 12000 ", "loop-end=24000"}, Tags{"LOOPSTART=0:00.25", "LOOPEND=0.5"}})
        EXPECT_EQ(loop_of(tagged(flac, tags)), std::pair(12'000, 24'000));
    EXPECT_EQ(loop_of(tagged(flac, {"LOOPSTART=7"})), std::pair(7, 0));
    for (const Tags& tags :
         {Tags{"LOOPSTART=soon"}, Tags{"LOOPSTART=-5"}, Tags{"LOOPSTART=48000"},
          Tags{"LOOPSTART=9", "LOOPEND=9"}, Tags{"LOOPSTART=99999999999999999999"}}) {
        for (const int format : {flac, in_ogg | SF_FORMAT_VORBIS}) {
            EXPECT_EQ(loop_of(tagged(format, tags)), std::pair(0, 0)) << tags[0];
            EXPECT_THAT(findings("a.ogg"), HasSubstr("loops whole, since"));
        }
    }
}

TEST_F(SoundFiles, AWavsLoopIncludesItsLastSample) {
    detail::ByteWriter out{wav(1, 1, 8, std::string(100, 'a')) + "smpl"};
    for (const int field : {60, 0, 0, 0, 60, 0, 0, 0, 1, 0, 0, 0, 20, 79, 0, 0})
        out.fixed(field, 4);
    out.bytes[4] = static_cast<char>(out.bytes.size() - 8);
    EXPECT_EQ(loop_of(out.bytes), std::pair(20, 80));
}

TEST_F(SoundFiles, StreamedMusicFromAPackKeepsToItsLoopPointsToTheSample) {
    for (const auto& [start, end] : {std::pair(12'345, 30'001), {1, 700}, {40'000, 99'000}}) {
        write("a.ogg",
              tagged(int{SF_FORMAT_OGG} | SF_FORMAT_VORBIS,
                     {fmt::format("LOOPSTART={}", start), fmt::format("LOOPEND={}", end)}));
        Assets packed(pack_loader(pack_of(folder.path(""))));
        EXPECT_THAT(packed.music("a.ogg")->samples, IsEmpty());
        EXPECT_EQ(packed.sound("a.ogg")->loop_start, start);
        const std::vector<std::int16_t>& all = packed.sound("a.ogg")->samples;
        Mixer mixer;
        mixer.set_music(packed.music("a.ogg"), 0);
        std::vector<float> out(140'000);
        mixer.mix(out);
        const int length = std::min(end, 48'000) - start;
        for (int i = 0; i < 70'000; ++i) {
            ASSERT_EQ(out[std::size_t{2} * i] * 32768,
                      all[i < start ? i : start + (i - start) % length])
                << i;
        }
    }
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
