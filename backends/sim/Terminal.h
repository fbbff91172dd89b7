#pragma once

#include "backends/sim/Simulator.h"

#include <cstdio>

namespace gatec {

/// Connects a simulator's TTY and keyboard ports to streams of text.
///
/// A "tty" port holds the last character written, and above it a count of them. A "keyboard" port
/// takes the next character, with bit 7 set; the port after it counts the characters taken.
class Terminal {
public:
  Terminal(Simulator &simulator, std::FILE *keys, raw_ostream &screen);

  /// Call after each step. Returns whether it changed an input.
  bool exchange();
  /// Ends a line that the TTYs left open, as Logisim does when it stops.
  void endLine();
  bool isConnected() const { return !displays.empty() || !keyboards.empty(); }

private:
  struct Counter {
    unsigned port;
    uint64_t seen = 0;
  };
  bool hasMoved(Counter &counter, unsigned shift);
  std::optional<char> nextKey();

  Simulator &simulator;
  std::FILE *keys;
  raw_ostream &screen;
  std::vector<Counter> displays;
  std::vector<Counter> keyboards;
  /// Every keyboard gets every key, at its own pace.
  std::string typed;
  std::vector<size_t> positions;
  /// Asking for keys costs a system call, so an idle terminal is asked only now and then.
  unsigned stepsUntilPoll = 0;
  char lastShown = '\n';
};

} // namespace gatec
