#pragma once

// A screen and a loudspeaker that write ordinary files.

#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

namespace whac {

constexpr uint32_t kClockRate = 27'000'000;

inline void saveFile(const std::string &path, const std::string &bytes) {
  std::FILE *file = std::fopen(path.c_str(), "wb");
  const bool isWritten = file && std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  if (!file || std::fclose(file) != 0 || !isWritten)
    throw std::runtime_error("cannot write " + path);
}

struct Rgb {
  uint8_t red, green, blue;
};

class Screen {
public:
  static constexpr int kWidth = 640;
  static constexpr int kHeight = 480;

  /// Takes ten bits a colour.
  void addPixel(unsigned red, unsigned green, unsigned blue) {
    scanned.push_back({static_cast<uint8_t>(red >> 2), static_cast<uint8_t>(green >> 2),
                       static_cast<uint8_t>(blue >> 2)});
  }

  /// Call during the vertical sync pulse. Returns true once for each whole frame.
  bool retrace() {
    const bool isWhole = scanned.size() == kWidth * kHeight;
    if (isWhole)
      shown.swap(scanned);
    scanned.clear();
    return isWhole;
  }

  /// In the last whole frame.
  Rgb at(int x, int y) const { return shown[y * kWidth + x]; }

  std::string ppm() const {
    return "P6\n640 480\n255\n" +
           std::string(reinterpret_cast<const char *>(shown.data()), shown.size() * sizeof(Rgb));
  }

private:
  std::vector<Rgb> scanned;
  std::vector<Rgb> shown = std::vector<Rgb>(kWidth * kHeight);
};

class Speaker {
public:
  static constexpr uint32_t kSampleRate = 48'000;

  /// Call on each clock.
  bool isSampleDue() {
    phase += kSampleRate;
    const bool isDue = phase >= kClockRate;
    phase -= isDue ? kClockRate : 0;
    return isDue;
  }

  void addSample(uint16_t sample) { samples += littleEndian(sample, 2); }

  /// One channel of 16-bit PCM.
  std::string wav() const {
    return "RIFF" + littleEndian(36 + samples.size(), 4) + "WAVEfmt " + littleEndian(16, 4) +
           littleEndian(1, 2) + littleEndian(1, 2) + littleEndian(kSampleRate, 4) +
           littleEndian(2 * kSampleRate, 4) + littleEndian(2, 2) + littleEndian(16, 2) + "data" +
           littleEndian(samples.size(), 4) + samples;
  }

private:
  static std::string littleEndian(uint32_t value, unsigned size) {
    std::string bytes;
    for (; size > 0; --size, value >>= 8)
      bytes += static_cast<char>(value);
    return bytes;
  }

  uint32_t phase = 0;
  std::string samples;
};

} // namespace whac
