#pragma once

#include "backends/play/Face.h"

#include <deque>

namespace gatec::play {

/// Keys that are no character.
enum Key {
  kTab = '\t',
  kEnter = '\n',
  kEscape = 27,
  kRestart = 'R' & 31,
  kUp = 256,
  kDown,
  kBackTab
};

/// A running design with its widgets. It knows nothing of terminals or of the time of day.
class Session {
public:
  Session(Design design, std::vector<Widget> widgets, double cyclesPerSecond);

  /// Returns false if the key asks to quit.
  bool type(int key);
  void mouseDown(Point cell);
  void mouseUp();
  /// Lets the clock run. `hasTime` is asked now and then, so that a slow design cannot hold up
  /// keys.
  void advance(double seconds, function_ref<bool()> hasTime);

  bool hasSelection() const { return selected.has_value(); }
  Point size() const { return extent; }
  std::vector<Span> draw() const;
  /// One line on the clock and the keys.
  std::string status() const;

private:
  /// Presses wait their turn. Each is held, and then released, long enough for a clock to see it.
  struct Press {
    unsigned widget;
    bool isHeldByMouse = false;
    enum { Waiting, Down, Up } phase = Waiting;
    uint64_t since = 0;
  };

  bool typeIntoSelected(int key);
  void operate(unsigned widget, unsigned bit, bool byMouse);
  void select(int step);
  void set(unsigned widget, uint64_t value);
  void workButtons();
  void step();
  void settle();
  void restart();

  Simulator simulator;
  std::vector<Widget> widgets;
  std::vector<WidgetState> states;
  Point extent;
  std::optional<unsigned> selected;
  std::deque<Press> presses;
  double cyclesPerSecond;
  double ticksDue = 0;
  uint64_t ticks = 0;
  bool hasClock;
  bool isRunning;
  bool oscillates = false;
};

} // namespace gatec::play
