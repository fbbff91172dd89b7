#pragma once

#include "backends/bom/Assembly.h"

namespace gatec::bom {

/// Equal parts.
struct PartsRow {
  std::string value;
  std::string footprint;
  std::string lcsc;
  std::string title;
  std::vector<std::string> references;
};

/// One row for each kind of part, in the order of their first components.
std::vector<PartsRow> listParts(ArrayRef<Component> components);

/// The static RAM chips that hold a memory, numbered from `firstNumber`.
PartsRow memoryChipRow(const Memory &memory, unsigned firstNumber);

void writePartsCsv(ArrayRef<PartsRow> rows, raw_ostream &out);
/// As JLCPCB's assembly service reads it: every reference spelt out, and no row too long.
void writePartsForJlcpcb(ArrayRef<PartsRow> rows, raw_ostream &out);

} // namespace gatec::bom
