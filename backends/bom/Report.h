#pragma once

#include "backends/bom/Measures.h"
#include "backends/bom/PartsList.h"

namespace gatec::bom {

struct Report {
  std::string name;
  discrete::Family family = discrete::Family::Cmos;
  bool isAsDrawn = false;
  Measures built;
  /// To set beside an optimised circuit, if the design is a drawing.
  std::optional<Measures> drawn;
  /// Transistors that only light LEDs, and so are not in `built`.
  size_t ledDrivers = 0;
  std::vector<PartsRow> parts;
  std::vector<std::string> notes;
};

void writeReport(const Report &report, raw_ostream &out);
void writeReportJson(const Report &report, raw_ostream &out);

/// One design in one family, or why it cannot be built that way.
struct FamilyResult {
  discrete::Family family = discrete::Family::Cmos;
  Measures measures;
  std::string refusal;
};

void writeComparison(ArrayRef<FamilyResult> results, raw_ostream &out);
void writeComparisonJson(ArrayRef<FamilyResult> results, raw_ostream &out);

} // namespace gatec::bom
