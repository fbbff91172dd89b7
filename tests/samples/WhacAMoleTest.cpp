#include "samples/whac-a-mole/host/Player.h"
#include "tests/samples/Script.h"
#include "tests/support/Workspace.h"

#include <catch2/catch.hpp>

#include <random>
#include <set>

namespace gatec::test::moles {
namespace {

/// A subcircuit has a clock pin in place of the Clock.
void pulseClock(Script &script) {
  for (const unsigned level : {1, 0}) {
    script.set("clk", level);
    script.run();
  }
}

struct Dice {
  uint32_t x[2] = {0x55555555, 0x66666666};
  uint32_t y[2] = {0x15555555, 0x06666666};

  void step() {
    for (uint32_t &bits : x)
      bits = (bits << 1 | ((bits >> 30 ^ bits >> 27) & 1)) & 0x7FFFFFFF;
    for (uint32_t &bits : y)
      bits = (bits << 1 | ((bits >> 28 ^ bits >> 26) & 1)) & 0x1FFFFFFF;
  }
  Point centre(unsigned sprite) const {
    return {static_cast<int>(80 + 160 * (x[sprite] % 4)),
            static_cast<int>(80 + 160 * (y[sprite] % 3))};
  }
};

/// BT.601, to ten bits.
std::array<int, 3> toRgb(whac::YCbCr pixel) {
  const int y = 596 * (pixel.y - 16), cb = pixel.cb - 128, cr = pixel.cr - 128;
  auto level = [](int sum) { return std::clamp(sum >> 7, 0, 1023); };
  return {level(y + 817 * cr), level(y - 200 * cb - 416 * cr), level(y + 1033 * cb)};
}

/// The frequencies in a WAV file, from each whole period of a loud enough wave.
std::set<int> pitchesIn(StringRef wav) {
  std::map<int, unsigned> periods;
  size_t lastRise = 0;
  bool wasLow = false;
  for (size_t at = 44; at + 1 < wav.size(); at += 2) {
    const int sample = (wav.bytes_begin()[at + 1] ^ 0x80) - 0x80;
    if (wasLow && sample > 8)
      ++periods[(at - std::exchange(lastRise, at)) / 2];
    wasLow = sample < -8 || (wasLow && sample <= 8);
  }
  std::set<int> pitches;
  for (const int pitch : {165, 880, 1320})
    if (periods[48'000 / pitch] + periods[48'000 / pitch + 1] >= 5)
      pitches.insert(pitch);
  return pitches;
}

TEST_CASE("Whac-A-Mole knows green and scores a round", "[samples]") {
  Game isGreen("whac-a-mole", "IsGreen");
  for (const unsigned r : {0, 449, 450, 1023})
    for (const unsigned g : {0, 700, 701, 1023})
      for (const unsigned b : {0, 449, 450, 1023}) {
        isGreen.set("r", r);
        isGreen.set("g", g);
        isGreen.set("b", b);
        isGreen.run();
        CHECK(isGreen.get("green") == (r < 450 && g > 700 && b < 450));
      }
  Game score("whac-a-mole", "Score");
  for (unsigned row = 0; row < 16; ++row) {
    const bool two = row & 1, decoy = row & 2, hit1 = row & 4, hit2 = row & 8;
    score.set("two", two);
    score.set("decoy", decoy);
    score.set("hit1", hit1);
    score.set("hit2", hit2);
    score.run();
    CHECK(score.get("delta") == ((hit1 + (two && hit2 ? (decoy ? -5 : 1) : 0)) & 15));
  }
}

TEST_CASE("Whac-A-Mole deals, scores and speeds up by its rules", "[samples]") {
  constexpr unsigned kSpeedup = 23;
  Script script("whac-a-mole", "Game");
  script.set("speedup", kSpeedup);
  script.run();
  Dice dice;
  Dice dealt{{}, {}};
  int score = 0;
  int level = 0;
  unsigned decoysHit = 0;
  for (unsigned round = 0; round < 60; ++round) {
    const bool two = dealt.x[0] >> 30;
    const bool decoy = dealt.x[0] >> 4 & 1;
    bool hit[2] = {};
    for (unsigned cycle = 0; cycle < (0x7FFFFFFU - 0x1000000 * level) >> kSpeedup; ++cycle) {
      // The first swing lands just outside the first sprite, and the second just inside.
      const Point hammer =
          cycle == 2 ? dealt.centre(1) : dealt.centre(0) + Point{cycle ? 63 : 64, -64};
      const bool swings = cycle < 2 || (cycle == 2 && (!decoy || round % 8 == 0));
      script.set("found", swings);
      script.set("hammer_x", hammer.x);
      script.set("hammer_y", hammer.y);
      script.run();
      script.expect("hit1", hit[0]);
      script.expect("hit2", hit[1]);
      script.expect("score", score);
      script.expect("level", level);
      pulseClock(script);
      level += score >= 15 * (level + 1);
      for (const unsigned sprite : {0, 1})
        hit[sprite] |= swings && cycle > 0 && (two || sprite == 0) &&
                       dealt.centre(sprite) == dealt.centre(cycle - 1);
      if (cycle + 1 == (0x7FFFFFFU - 0x1000000 * level) >> kSpeedup)
        dealt = dice;
      dice.step();
    }
    score = std::max(0, score + hit[0] + (hit[1] ? (decoy ? -5 : 1) : 0));
    decoysHit += hit[1] && decoy;
  }
  CHECK(level >= 2);
  CHECK(decoysHit > 0);
  script.checkVerilog();
}

TEST_CASE("Whac-A-Mole shows the camera mirrored, and green as black", "[samples]") {
  std::mt19937 random(4);
  std::vector<whac::YCbCr> pixels;
  whac::Picture picture;
  for (int x = 0; x < whac::Screen::kWidth; x += 2) {
    auto any = [&] { return static_cast<uint8_t>(16 + random() % 220); };
    pixels.push_back({any(), any(), any()});
    picture.fill(x, 0, 2, 2, pixels.back());
  }
  Script script("whac-a-mole");
  script.set("camera", 1);
  // The top row is sent as line 21, and shown from the seventh byte of line 22 on.
  for (int line = 19; line <= 22; ++line)
    for (int x = -6; const uint8_t byte : whac::encodeLine(line, picture)) {
      script.set("video", byte);
      script.run(1);
      if (line == 22 && x >= 0 && x < whac::Screen::kWidth) {
        const auto [r, g, b] = toRgb(pixels[x / 2]);
        const bool isGreen = r < 450 && g > 700 && b < 450;
        script.expect("visible", 1);
        script.expect("red", isGreen ? 0 : r);
        script.expect("green", isGreen ? 0 : g);
        script.expect("blue", isGreen ? 0 : b);
      }
      if (++x == whac::Screen::kWidth && line == 22)
        break;
    }
  script.checkVerilog();
}

TEST_CASE("Whac-A-Mole plays whole frames in its host program", "[samples]") {
  const Workspace work;
  REQUIRE(work.gatec({"cpp", samplePath("whac-a-mole"), "-o", work.path("WhacAMole.h")}).status ==
          0);
  const std::string host = work.path("host");
  REQUIRE(work.run({"c++", "-std=c++17", "-O1", "-I", work.path(""), "-o", host,
                    sourcePath("samples/whac-a-mole/host/main.cpp")})
              .status == 0);

  whac::Picture picture;
  whac::paintHammer(picture, 100, 60);
  const std::string frame(picture.bytes.begin(), picture.bytes.end());
  REQUIRE(work.run({host, work.path(""), "--video", work.write("video", frame + frame + frame),
                    "--every", "1", "--speedup", "0"})
              .status == 0);
  const std::string ppm = work.read("frame-0004.ppm");
  auto pixel = [&](int x, int y) { return ppm.substr(ppm.size() - 3 * (640 * (480 - y) - x), 3); };
  CHECK(pixel(99, 60) == "\xFF\xFF\xFF");
  CHECK(pixel(76, 40) == std::string(3, '\0'));
  CHECK(pixel(62, 118) == std::string("\x92\0\0", 3));

  const Outcome played =
      work.run({host, work.path(""), "--frames", "125", "--every", "125", "--speedup", "6"});
  CHECK_THAT(played.out, Catch::Contains("score 15, level 2"));
  CHECK(pitchesIn(work.read("sound.wav")) == std::set{165, 880, 1320});
}

} // namespace
} // namespace gatec::test::moles
