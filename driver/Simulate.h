#pragma once

#include "backends/sim/Simulator.h"

#include <cstdio>

namespace gatec {

enum class RowFormat {
  Text,
  Csv,
  /// As Logisim's `-tty table`: the output pins, without a header, each time they change.
  Logisim,
  None,
};

struct RunOptions {
  Schedule schedule = Schedule::Automatic;
  RowFormat format = RowFormat::Csv;
  std::FILE *stimulus = nullptr;
  std::string stimulusName;
  /// Without a stimulus, how many ticks to run at most.
  uint64_t ticks = 0;
  /// Stop early once the output pin "halt" is 1.
  bool untilHalt = false;
  /// Print what TTY parts show, and type this file into keyboards.
  std::FILE *terminalInput = nullptr;
  raw_ostream *waveform = nullptr;
};

/// Returns why the run failed, if it did: an oscillation, or no halt within the ticks allowed.
std::optional<Diagnostic> simulate(Design design, const RunOptions &options, raw_ostream &out);

} // namespace gatec
