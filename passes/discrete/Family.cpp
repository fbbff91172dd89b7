#include "passes/discrete/Family.h"

namespace gatec::discrete {

StringRef familyName(Family family) {
  constexpr const char *kNames[] = {"cmos", "nmos", "rtl", "nand", "nor", "74hc"};
  return kNames[static_cast<unsigned>(family)];
}

StringRef familyTitle(Family family) {
  constexpr const char *kTitles[] = {"static CMOS",         "NMOS with resistors",
                                     "resistor-transistor", "CMOS NAND gates",
                                     "CMOS NOR gates",      "74HC packages"};
  return kTitles[static_cast<unsigned>(family)];
}

Technology technologyOf(Family family, unsigned series) {
  switch (family) {
  case Family::Cmos: return {series, series};
  case Family::Nmos: return Technology::nmos(series);
  case Family::Nand: return Technology::nandOnly(series);
  case Family::Nor: return Technology::norOnly(series);
  case Family::Rtl: {
    Technology rtl = Technology::nmos(1);
    rtl.inputCost = 2; // A transistor and its base resistor.
    return rtl;
  }
  case Family::Hc: break;
  }
  // A package holds about twelve signal pins, and a gate uses one for each input and its output.
  Technology packages = Technology::nandOnly(4);
  packages.inputCost = packages.stageCost = 1;
  return packages;
}

} // namespace gatec::discrete
