#pragma once

#include "cli/Command.h"
#include "driver/Bom.h"

namespace gatec {

/// The options that say how to build a design from parts, which `bom` and `export` share.
class BuildArguments {
public:
  void declare(Arguments &arguments);
  /// Refuses options that do not go together. For --effort max, it also sets up the progress
  /// lines, and makes Ctrl-C end the search.
  BuildRequest request(const DesignSource &source) const;
  bool operator==(const BuildArguments &) const = default;

private:
  void checkCombination(const DesignSource &source) const;

  bool asDrawn = false;
  std::string effort = "normal";
  std::optional<double> seconds;
  std::string care;
  std::string family = "cmos";
  std::optional<uint64_t> series;
  bool keepSubcircuits = false;
  std::optional<uint64_t> keepLevels;
  std::string ram = "auto";
  bool addReset = false;
  bool throughHole = false;
};

} // namespace gatec
