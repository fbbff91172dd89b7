#pragma once

#include "driver/Load.h"

namespace gatec {

struct CheckOptions {
  /// Every circuit of a Logisim file, not just the chosen one and those that it uses.
  bool everyCircuit = false;
  /// Report latches made of gates, which are usually drawn on purpose.
  bool gateLatches = false;
  /// The codes of findings to leave out.
  std::vector<std::string> ignored;
};

/// The mistakes in a design, errors first and otherwise by place. Throws Error only if it cannot
/// be read at all; a width mismatch is a finding.
std::vector<Diagnostic> checkDesign(const DesignSource &source, const CheckOptions &options = {});

} // namespace gatec
