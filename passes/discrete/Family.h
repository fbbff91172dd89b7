#pragma once

#include "ir/Llvm.h"
#include "passes/cmos/Technology.h"

namespace gatec::discrete {

/// A way to build logic from parts that can be bought.
enum class Family : uint8_t { Cmos, Nmos, Rtl, Nand, Nor, Hc };

constexpr Family kFamilies[] = {Family::Cmos, Family::Nmos, Family::Rtl,
                                Family::Nand, Family::Nor,  Family::Hc};

/// As the command line spells it: "nmos".
StringRef familyName(Family family);
/// "NMOS with resistors"
StringRef familyTitle(Family family);

/// What the mapper may build, with at most `series` transistors between an output and a rail.
Technology technologyOf(Family family, unsigned series);

/// Whether one gate may mix series and parallel transistors.
inline bool hasComplexGates(Family family) {
  return family == Family::Cmos || family == Family::Nmos;
}
inline bool hasOnlyNorGates(Family family) {
  return family == Family::Nor || family == Family::Rtl;
}
inline bool pullsUpWithResistors(Family family) {
  return family == Family::Nmos || family == Family::Rtl;
}

} // namespace gatec::discrete
