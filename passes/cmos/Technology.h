#pragma once

namespace gatec {

/// Which stages may be built, and what they cost. The default is static CMOS.
struct Technology {
  /// The most transistors between an output and each rail. One of them must be at least 2.
  /// The pull-up is the dual of the pull-down, so `seriesUp` also limits the
  /// parallel branches of the pull-down: 1 allows only NANDs, as a `seriesDown` of 1 only NORs.
  unsigned seriesDown = 4;
  unsigned seriesUp = 4;
  /// The mapper minimises the sum of these over every input of a stage, and every stage.
  unsigned inputCost = 2;
  unsigned stageCost = 0;
  /// Without it, stages list no pull-up transistors: a resistor does that job.
  bool complementary = true;
  /// Lets complementary stages share the transistors next to a rail. Each one shared saves 1.
  bool sharing = true;

  /// A transistor for each input and a resistor for each stage.
  static Technology nmos(unsigned series = 4) { return {series, 8, 1, 1, false, false}; }
  /// CMOS gates of one kind with up to `inputs` inputs, and inverters.
  static Technology nandOnly(unsigned inputs = 2) { return {inputs, 1, 2, 0, true, false}; }
  static Technology norOnly(unsigned inputs = 2) { return {1, inputs, 2, 0, true, false}; }
};

} // namespace gatec
