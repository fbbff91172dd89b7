#pragma once

// What a widget looks like.

#include "backends/play/Widget.h"
#include "backends/sim/Simulator.h"

namespace gatec::play {

/// A run of UTF-8 text on one row of the screen.
struct Span {
  Point at;
  std::string text;
  Colour colour = kPlain;
  bool isInverted = false;
};

/// What a widget remembers beyond the values of its ports.
struct WidgetState {
  /// The lines on a TTY, or in the first the characters that wait in a keyboard.
  std::vector<std::string> lines{1};
  /// The last count of characters written or read.
  uint64_t count = 0;
  /// For each dot of a matrix, the tick at which its glow ends.
  std::vector<uint64_t> glowsUntil;
};

/// Brings the state of a TTY, keyboard or matrix up to date. Returns whether it changed an input.
bool follow(const Widget &widget, WidgetState &state, Simulator &simulator, uint64_t tick);

void drawWidget(const Widget &widget, const WidgetState &state, const Simulator &simulator,
                uint64_t tick, bool isSelected, std::vector<Span> &spans);

} // namespace gatec::play
