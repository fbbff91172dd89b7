#include "backends/bom/PartsList.h"

#include "backends/Csv.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::bom {

std::vector<PartsRow> listParts(ArrayRef<Component> components) {
  std::vector<PartsRow> rows;
  std::map<std::tuple<StringRef, StringRef, StringRef>, size_t> numbers;
  for (const Component &component : components) {
    const Item &item = component.item;
    const auto [number, isNew] =
        numbers.try_emplace({item.value, item.footprint, item.lcsc}, rows.size());
    if (isNew)
      rows.push_back({item.value, item.footprint, item.lcsc, component.title});
    PartsRow &row = rows[number->second];
    if (!StringRef(row.title).contains(component.title))
      row.title += ", " + component.title;
    row.references.push_back(component.reference);
  }
  return rows;
}

PartsRow memoryChipRow(const Memory &memory, unsigned firstNumber) {
  constexpr unsigned kSmallChipAddressBits = 15;
  constexpr unsigned kLargeChipAddressBits = 19;
  constexpr unsigned kMostBankBits = 5;
  PartsRow row{"62256", "Package_DIP:DIP-28_W15.24mm", "", "static RAM, 32K x 8"};
  if (memory.addressWidth > kSmallChipAddressBits)
    row = {"AS6C4008", "Package_DIP:DIP-32_W15.24mm", "", "static RAM, 512K x 8"};
  const unsigned bankBits =
      std::max(memory.addressWidth, kLargeChipAddressBits) - kLargeChipAddressBits;
  uint64_t count = llvm::divideCeil(memory.dataWidth, 8) << bankBits;
  if (bankBits > kMostBankBits) {
    row = {formatv("RAM {0} x {1}", uint64_t{1} << memory.addressWidth, memory.dataWidth), "", "",
           "more than static RAM chips can hold"};
    count = 1;
  }
  while (count--)
    row.references.push_back("U" + std::to_string(firstNumber++));
  return row;
}

void writePartsCsv(ArrayRef<PartsRow> rows, raw_ostream &out) {
  out << "Quantity,Value,Footprint,LCSC,Description,References\n";
  for (const PartsRow &row : rows)
    writeCsvRow({std::to_string(row.references.size()), row.value, row.footprint, row.lcsc,
                 row.title, llvm::join(row.references, ",")},
                out);
}

void writePartsForJlcpcb(ArrayRef<PartsRow> rows, raw_ostream &out) {
  // The upload fails on a row of more than 2048 characters.
  constexpr size_t kMostReferences = 200;
  constexpr size_t kLongestReferenceList = 1500;
  out << "Comment,Designator,Footprint,LCSC Part #\n";
  for (const PartsRow &row : rows)
    for (size_t next = 0; next < row.references.size();) {
      std::string list = row.references[next++];
      for (size_t count = 1; next < row.references.size() && count < kMostReferences &&
                             list.size() < kLongestReferenceList;
           ++count)
        list += "," + row.references[next++];
      const StringRef footprint = row.footprint;
      writeCsvRow(
          {row.value, StringRef(list).upper(), footprint.substr(footprint.find(':') + 1), row.lcsc},
          out);
    }
}

} // namespace gatec::bom
