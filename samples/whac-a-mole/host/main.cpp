// Plays Whac-A-Mole on the C++ model that `gatec cpp` writes as WhacAMole.h.

#include "Player.h"
#include "WhacAMole.h"

#include <ctime>
#include <memory>

namespace whac {
namespace {

constexpr const char *kUsage = R"(usage: whac-a-mole FOLDER [OPTION...]
Writes frame-NNNN.ppm and sound.wav into FOLDER, which must exist.
  --frames N    how many frames to run (180)
  --every N     keep only each Nth frame (10)
  --speedup N   halve the length of a round N times, from 0 to 26 (5)
  --video FILE  raw 720x480 uyvy422 video, in place of the built-in player
  --camera      show the video behind the sprites)";

struct Options {
  std::string folder;
  std::string video;
  unsigned frames = 180;
  unsigned every = 10;
  unsigned speedup = 5;
  bool showsCamera = false;
};

unsigned parseNumber(const std::string &text, unsigned least, unsigned most) {
  char *end = nullptr;
  const unsigned long number = std::strtoul(text.c_str(), &end, 10);
  if (text.empty() || *end || number < least || number > most)
    throw std::runtime_error(kUsage);
  return number;
}

Options parseOptions(const std::vector<std::string> &words) {
  constexpr unsigned kMostFrames = 1'000'000;
  Options options;
  for (size_t index = 0; index < words.size(); ++index) {
    const std::string &word = words[index];
    auto value = [&] {
      return ++index < words.size() ? words[index] : throw std::runtime_error(kUsage);
    };
    if (word == "--frames")
      options.frames = parseNumber(value(), 1, kMostFrames);
    else if (word == "--every")
      options.every = parseNumber(value(), 1, kMostFrames);
    else if (word == "--speedup")
      options.speedup = parseNumber(value(), 0, 26);
    else if (word == "--video")
      options.video = value();
    else if (word == "--camera")
      options.showsCamera = true;
    else if (options.folder.empty() && word[0] != '-')
      options.folder = word;
    else
      throw std::runtime_error(kUsage);
  }
  return options.folder.empty() ? throw std::runtime_error(kUsage) : options;
}

class Arcade {
public:
  explicit Arcade(const Options &options)
      : options(options),
        video(options.video.empty() ? nullptr : std::fopen(options.video.c_str(), "rb"),
              std::fclose) {
    if (!options.video.empty() && !video)
      throw std::runtime_error("cannot read " + options.video);
    game.set_speedup(options.speedup);
    game.set_camera(options.showsCamera);
  }

  /// Returns the number of frames.
  unsigned run() {
    for (int line = 1; frames < options.frames; line = line % kLinesInFrame + 1) {
      if (!video && (line == 1 || line == kSecondFieldLine))
        player.act(screen, picture);
      if (video && line == 1 && !readPicture())
        break;
      for (const uint8_t byte : encodeLine(line, picture))
        clock(byte);
    }
    saveFile(options.folder + "/sound.wav", speaker.wav());
    return frames;
  }

private:
  bool readPicture() {
    const size_t size = std::fread(picture.bytes.data(), 1, picture.bytes.size(), video.get());
    if (size != picture.bytes.size() && (size > 0 || frames == 0))
      throw std::runtime_error(options.video + " is not whole frames of 720x480 uyvy422");
    return size > 0;
  }

  void clock(uint8_t byte) {
    game.set_video(byte);
    game.tick(2);
    if (speaker.isSampleDue())
      speaker.addSample(game.get_audio());
    if (game.get_visible())
      screen.addPixel(game.get_red(), game.get_green(), game.get_blue());
    else if (!game.get_vsync() && screen.retrace())
      endFrame();
  }

  void endFrame() {
    char text[64];
    if (++frames % options.every == 0) {
      std::snprintf(text, sizeof text, "/frame-%04u.ppm", frames);
      saveFile(options.folder + text, screen.ppm());
    }
    std::snprintf(text, sizeof text, "score %d, level %d", static_cast<int>(game.get_score()),
                  static_cast<int>(game.get_level()) + 1);
    if (standing != text)
      std::printf("frame %u: %s\n", frames, text);
    standing = text;
  }

  const Options &options;
  const std::unique_ptr<std::FILE, int (*)(std::FILE *)> video;
  circuit::WhacAMole game;
  Player player;
  Picture picture;
  Screen screen;
  Speaker speaker;
  unsigned frames = 0;
  std::string standing;
};

} // namespace
} // namespace whac

int main(int argc, char **argv) {
  try {
    const whac::Options options = whac::parseOptions({argv + 1, argv + argc});
    const std::clock_t start = std::clock();
    const unsigned frames = whac::Arcade(options).run();
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    std::fprintf(stderr, "%u frames, %.1f for each second of CPU time\n", frames, frames / seconds);
    return 0;
  } catch (const std::exception &fault) {
    std::fprintf(stderr, "%s\n", fault.what());
    return 2;
  }
}
