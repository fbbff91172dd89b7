#include "backends/bom/Report.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Unicode.h>

#include <set>

namespace gatec::bom {
namespace {

using TextRow = std::vector<std::string>;
using Tallies = std::map<std::string, Measures::Tally>;

/// `alignments` has an 'l' or an 'r' for each column.
void writeAligned(ArrayRef<TextRow> rows, StringRef alignments, raw_ostream &out) {
  auto widthOf = [](StringRef text) -> size_t {
    const int width = llvm::sys::unicode::columnWidthUTF8(text);
    return width < 0 ? text.size() : width;
  };
  std::vector<size_t> widths(alignments.size());
  for (const TextRow &row : rows)
    for (auto [width, cell] : llvm::zip(widths, row))
      width = std::max(width, widthOf(cell));
  for (const TextRow &row : rows) {
    std::string line;
    for (auto [width, cell, alignment] : llvm::zip(widths, row, alignments)) {
      const std::string padding(width - widthOf(cell), ' ');
      line += "  " + (alignment == 'l' ? cell + padding : padding + cell);
    }
    out << StringRef(line).rtrim() << '\n';
  }
}

std::string counted(size_t count, StringRef noun) {
  return formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s");
}

void writeHeadline(const Report &report, raw_ostream &out) {
  const Measures &built = report.built;
  std::vector<std::string> kinds;
  for (auto [count, kind] : {std::pair{built.nmos, "NMOS"}, std::pair{built.pmos, "PMOS"},
                             std::pair{built.bipolar, "bipolar"}})
    if (count)
      kinds.push_back(formatv("{0} {1}", count, kind));
  out << report.name << ": "
      << (built.packages ? counted(built.packages, "package")
                         : counted(built.transistors(), "transistor"));
  if (!kinds.empty())
    out << " (" << llvm::join(kinds, ", ") << ')';
  if (built.resistors)
    out << " and " << counted(built.resistors, "resistor");
  if (report.ledDrivers)
    out << ", plus " << counted(report.ledDrivers, "LED driver");
  out << (report.isAsDrawn ? ", as drawn" : "");
  if (report.family != discrete::Family::Cmos || !report.isAsDrawn)
    out << ", in " << discrete::familyTitle(report.family);
  out << '\n';
}

class ReportWriter {
public:
  ReportWriter(const Report &report, raw_ostream &out) : report(report), out(out) {
    if (report.drawn)
      columns.emplace_back("as drawn", &*report.drawn);
    columns.emplace_back(report.isAsDrawn ? "as drawn" : "optimised", &report.built);
  }

  void run() {
    writeHeadline(report, out);
    writeTotals();
    writeKinds();
    writeSubcircuits();
    writeParts();
    if (!report.notes.empty())
      out << "\nNotes\n";
    for (const std::string &note : report.notes)
      out << "  " << note << '\n';
  }

private:
  void writeTotals() {
    std::vector<TextRow> rows{{""}};
    for (const auto &[title, measures] : columns)
      rows[0].push_back(title);
    auto add = [&](const char *title, auto field) {
      TextRow row{title};
      for (const auto &[unused, measures] : columns)
        row.push_back(std::to_string(std::invoke(field, *measures)));
      if (llvm::any_of(llvm::drop_begin(row), [](StringRef cell) { return cell != "0"; }))
        rows.push_back(std::move(row));
    };
    add("transistors", &Measures::transistors);
    add("resistors", &Measures::resistors);
    add("packages", &Measures::packages);
    add("solder joints", &Measures::joints);
    add("stored bits", &Measures::storedBits);
    add("logic depth", &Measures::depth);
    add("worst fan-out", &Measures::fanOut);
    out << '\n';
    writeAligned(rows, "lrr", out);
  }

  std::set<std::string> keysOf(Tallies Measures::*tallies) const {
    std::set<std::string> keys;
    for (const auto &[title, measures] : columns)
      for (const auto &[key, tally] : measures->*tallies)
        keys.insert(key);
    return keys;
  }

  void writeKinds() {
    std::vector<TextRow> rows{{""}};
    for (const auto &[title, measures] : columns)
      rows[0].insert(rows[0].end(), {title, report.built.packages ? "" : "transistors"});
    for (const std::string &kind : keysOf(&Measures::byKind)) {
      TextRow &row = rows.emplace_back(TextRow{kind});
      for (const auto &[title, measures] : columns) {
        const auto found = measures->byKind.find(kind);
        const Measures::Tally tally =
            found == measures->byKind.end() ? Measures::Tally{} : found->second;
        for (size_t number : {tally.count, tally.transistors})
          row.push_back(number ? std::to_string(number) : "");
      }
    }
    if (rows.size() > 1)
      writeAligned(rows, "lrrrr", out << "\nGates\n");
  }

  /// Logic that is optimised as a whole belongs to no one subcircuit, and gets no column.
  void writeSubcircuits() {
    std::vector<TextRow> rows{{"", "copies"}};
    std::vector<const Tallies *> shown;
    for (const auto &[title, measures] : columns)
      if (measures->bySubcircuit.size() > 1) {
        rows[0].push_back(title);
        shown.push_back(&measures->bySubcircuit);
      }
    if (shown.empty() || report.built.packages)
      return;
    for (const auto &[name, first] : *shown.front()) {
      TextRow &row = rows.emplace_back(TextRow{name, std::to_string(first.count)});
      for (const Tallies *tallies : shown)
        row.push_back(tallies->count(name) ? std::to_string(tallies->at(name).transistors) : "");
    }
    writeAligned(rows, "lrrr", out << "\nTransistors by subcircuit, with those inside it\n");
  }

  void writeParts() {
    std::vector<TextRow> rows;
    for (const PartsRow &part : report.parts) {
      const StringRef footprint = part.footprint;
      rows.push_back({std::to_string(part.references.size()), part.value, part.title,
                      footprint.substr(footprint.find(':') + 1).str(), part.lcsc});
    }
    writeAligned(rows, "rllll", out << "\nParts\n");
  }

  const Report &report;
  raw_ostream &out;
  std::vector<std::pair<std::string, const Measures *>> columns;
};

} // namespace

void writeReport(const Report &report, raw_ostream &out) { ReportWriter(report, out).run(); }

void writeComparison(ArrayRef<FamilyResult> results, raw_ostream &out) {
  std::vector<TextRow> rows{
      {"--family", "", "transistors", "resistors", "packages", "joints", "depth"}};
  for (const FamilyResult &result : results) {
    TextRow &row = rows.emplace_back(TextRow{discrete::familyName(result.family).str(),
                                             discrete::familyTitle(result.family).str()});
    const Measures &sizes = result.measures;
    for (size_t number :
         {sizes.transistors(), sizes.resistors, sizes.packages, sizes.joints, size_t{sizes.depth}})
      row.push_back(number ? std::to_string(number) : "-");
    row.push_back(result.refusal);
  }
  writeAligned(rows, "llrrrrrl", out);
}

} // namespace gatec::bom
