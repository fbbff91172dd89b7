#include "backends/bom/Report.h"

#include <llvm/Support/JSON.h>

namespace gatec::bom {
namespace {

llvm::json::Value jsonText(StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

void writeTallies(StringRef list, StringRef key, StringRef countKey,
                  const std::map<std::string, Measures::Tally> &tallies,
                  llvm::json::OStream &json) {
  json.attributeArray(list, [&] {
    for (const auto &entry : tallies)
      json.object([&] {
        json.attribute(key, jsonText(entry.first));
        json.attribute(countKey, entry.second.count);
        json.attribute("transistors", entry.second.transistors);
      });
  });
}

void writeMeasures(const Measures &measures, llvm::json::OStream &json) {
  json.attribute("transistors", measures.transistors());
  json.attribute("nmos", measures.nmos);
  json.attribute("pmos", measures.pmos);
  json.attribute("bipolar", measures.bipolar);
  json.attribute("resistors", measures.resistors);
  json.attribute("packages", measures.packages);
  json.attribute("joints", measures.joints);
  json.attribute("stored_bits", measures.storedBits);
  json.attribute("depth", measures.depth);
  json.attribute("fan_out", measures.fanOut);
  writeTallies("gates", "kind", "count", measures.byKind, json);
  writeTallies("subcircuits", "name", "copies", measures.bySubcircuit, json);
}

void writePartsRow(const PartsRow &row, llvm::json::OStream &json) {
  json.attribute("quantity", row.references.size());
  json.attribute("value", jsonText(row.value));
  json.attribute("footprint", jsonText(row.footprint));
  json.attribute("lcsc", jsonText(row.lcsc));
  json.attribute("description", jsonText(row.title));
  json.attributeArray("references", [&] {
    for (const std::string &reference : row.references)
      json.value(jsonText(reference));
  });
}

} // namespace

void writeReportJson(const Report &report, raw_ostream &out) {
  Measures onBoard = report.built;
  (report.family == discrete::Family::Rtl ? onBoard.bipolar : onBoard.nmos) += report.ledDrivers;
  llvm::json::OStream json(out, 2);
  json.object([&] {
    json.attribute("top", jsonText(report.name));
    json.attribute("family", discrete::familyName(report.family));
    json.attribute("logic_transistors", report.built.transistors());
    writeMeasures(onBoard, json);
    if (report.drawn)
      json.attributeObject("as_drawn", [&] { writeMeasures(*report.drawn, json); });
    json.attributeArray("parts", [&] {
      for (const PartsRow &row : report.parts)
        json.object([&] { writePartsRow(row, json); });
    });
    json.attributeArray("notes", [&] {
      for (const std::string &note : report.notes)
        json.value(jsonText(note));
    });
  });
  out << '\n';
}

void writeComparisonJson(ArrayRef<FamilyResult> results, raw_ostream &out) {
  llvm::json::OStream json(out, 2);
  json.object([&] {
    json.attributeArray("families", [&] {
      for (const FamilyResult &result : results)
        json.object([&] {
          json.attribute("family", discrete::familyName(result.family));
          if (result.refusal.empty())
            writeMeasures(result.measures, json);
          else
            json.attribute("refused", jsonText(result.refusal));
        });
    });
  });
  out << '\n';
}

} // namespace gatec::bom
