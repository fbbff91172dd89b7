#pragma once

#include "Camera.h"
#include "Recorders.h"

#include <cstdlib>

namespace whac {

/// Paints a room, and a green hammer of 48 by 56 pixels whose centre is at (x, y) on the screen.
inline void paintHammer(Picture &picture, int x, int y) {
  constexpr YCbCr kWall{150, 118, 140};
  constexpr YCbCr kFloor{90, 110, 150};
  constexpr YCbCr kGreen{145, 54, 34};
  picture.fill(-40, 0, Picture::kWidth, 360, kWall);
  picture.fill(-40, 360, Picture::kWidth, 120, kFloor);
  picture.fill(x - 24, y - 28, 48, 22, kGreen);
  picture.fill(x - 4, y - 6, 8, 34, kGreen);
}

/// Someone who watches the screen and strikes each mole. The first decoy fools them too.
class Player {
public:
  void act(const Screen &screen, Picture &picture) {
    constexpr int kCell = 160;
    // With nothing to strike, the hammer sways along the gap under the top row.
    sway = (sway + 24) % 960;
    int x = 80 + std::abs(sway - 480);
    int y = kCell;
    for (int place = 0; place < 12; ++place) {
      const int left = kCell * (place % 4);
      const int top = kCell * (place / 4);
      // This spot on a sprite's chest is brown for a mole, and pale blue for the decoy.
      const Rgb fur = screen.at(left + 62, top + 118);
      const bool isMole = fur.red > 128 && fur.green > 64 && fur.blue < 128;
      const bool isDecoy = fur.blue > 192;
      if (isMole || (isDecoy && !isWary)) {
        x = left + kCell / 2;
        y = top + kCell / 2;
      }
      // A struck sprite is pure red, and the decoy's is the brighter.
      isWary |= fur.green == 0 && fur.red > 192;
    }
    paintHammer(picture, x, y);
  }

private:
  int sway = 0;
  bool isWary = false;
};

} // namespace whac
