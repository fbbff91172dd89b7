#pragma once

// A drawing as plain figures, which a front end makes and a back end renders.

#include "ir/Llvm.h"

namespace gatec {

/// 0xAARRGGBB, so that 0 is no colour at all.
using Colour = uint32_t;
constexpr Colour kBlack = 0xff000000, kWhite = 0xffffffff;

struct Spot {
  double x = 0;
  double y = 0;
};

struct Ink {
  Colour stroke = kBlack;
  double width = 2;
  Colour fill = 0;
};

struct Figure {
  enum class Kind : uint8_t { Path, Box, Ellipse };

  Kind kind = Kind::Path;
  /// For a box or an ellipse, two opposite corners.
  std::vector<Spot> spots;
  Ink ink;
  /// For a path, SVG's M, L, Q, C and Z. Each takes the spots that it needs, in turn.
  std::string steps;
  double cornerRadius = 0;
};

enum class Align : uint8_t { Start, Middle, End };

struct Font {
  double size = 12;
  Align align = Align::Middle;
  Colour colour = kBlack;
  bool bold = false;
  bool monospaced = false;
  /// Turned to read upward.
  bool upright = false;
};

struct Lettering {
  std::string text;
  /// Halfway up the letters.
  Spot at;
  Font font;
};

struct Picture {
  /// One drawn thing. Its lettering lies over its figures.
  struct Item {
    /// Shown when the pointer rests on it.
    std::string title;
    std::vector<Figure> figures;
    std::vector<Lettering> lettering;
  };

  std::string title;
  /// From back to front.
  std::vector<Item> items;
  /// Lines of text to set under the drawing.
  std::vector<std::string> captions;
};

} // namespace gatec
