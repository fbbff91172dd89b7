#pragma once

// A video camera: pictures in, an ITU-R BT.656 byte stream of 525 lines out.

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace whac {

struct YCbCr {
  uint8_t y, cb, cr;
};

/// 720 by 480 pixels in the order Cb Y Cr Y, which ffmpeg calls uyvy422.
struct Picture {
  static constexpr int kWidth = 720;
  static constexpr int kHeight = 480;
  std::vector<uint8_t> bytes = std::vector<uint8_t>(2 * kWidth * kHeight);

  /// Paints what the game will show at the given pixels of the screen. The game mirrors the
  /// picture and leaves out 40 columns on each side. Two pixels share a colour, so x and width
  /// should be even.
  void fill(int x, int y, int width, int height, YCbCr colour) {
    const int left = std::max(0, 680 - x - width);
    const int right = std::min(kWidth, 680 - x);
    for (int row = std::max(0, y); row < std::min(kHeight, y + height); ++row)
      for (int column = left; column < right; ++column) {
        bytes[2 * (row * kWidth + column)] = column % 2 ? colour.cr : colour.cb;
        bytes[2 * (row * kWidth + column) + 1] = colour.y;
      }
  }
};

constexpr int kLinesInFrame = 525;
/// Each of a frame's two fields becomes one frame on the screen.
constexpr int kSecondFieldLine = 266;
using VideoLine = std::array<uint8_t, 1716>;

/// The code that starts a line's picture, or ends it, with its four check bits.
inline uint8_t timingCode(bool f, bool v, bool h) {
  return 0x80 | f << 6 | v << 5 | h << 4 | (v ^ h) << 3 | (f ^ h) << 2 | (f ^ v) << 1 | (f ^ v ^ h);
}

/// Lines count from 1.
inline VideoLine encodeLine(int line, const Picture &picture) {
  constexpr int kPictureStart = 276;
  const bool isSecondField = line >= kSecondFieldLine || line < 4;
  const bool isBlank = line < 20 || (line >= 264 && line < 283);
  VideoLine bytes;
  for (size_t index = 0; index < bytes.size(); ++index)
    bytes[index] = index % 2 ? 0x10 : 0x80;
  for (const int start : {0, kPictureStart - 4}) {
    bytes[start] = 0xFF;
    bytes[start + 1] = bytes[start + 2] = 0;
    bytes[start + 3] = timingCode(isSecondField, isBlank, start == 0);
  }
  const int row = isSecondField ? 2 * (line - 284) + 1 : 2 * (line - 21);
  // 00 and FF are kept for the codes.
  if (row >= 0 && row < Picture::kHeight)
    for (int index = 0; index < 2 * Picture::kWidth; ++index)
      bytes[kPictureStart + index] =
          std::clamp<uint8_t>(picture.bytes[2 * row * Picture::kWidth + index], 1, 0xFE);
  return bytes;
}

} // namespace whac
