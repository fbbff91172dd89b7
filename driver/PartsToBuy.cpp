#include "driver/PartsToBuy.h"

#include "frontend/Toml.h"
#include "frontend/kicad/PartsFile.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec {
namespace {

using bom::Role;

void readMosfetFigures(const TomlValue &table, bom::MosfetFigures &figures) {
  auto read = [&](StringRef key, double &figure, double least, double most) {
    const TomlValue *value = table.find(key);
    figure = value ? value->number() : figure;
    if (!(figure >= least && figure <= most))
      (value ? *value : table)
          .reject(formatv("{0} from {1} to {2}", value ? "a number" : key, least, most).str());
  };
  read("threshold_volts", figures.thresholdVolts, 0.1, 4.5);
  read("on_ohms", figures.onOhms, 0.01, 1e4);
  read("reverse_picofarads", figures.reversePicofarads, 0, 1e5);
  read("input_picofarads", figures.inputPicofarads, figures.reversePicofarads, 1e5);
  read("output_picofarads", figures.outputPicofarads, figures.reversePicofarads, 1e5);
}

void readItemToBuy(const TomlValue &table, Role role, bom::Item &item) {
  std::vector<StringRef> keys{"footprint"};
  if (role != Role::Chip)
    keys.insert(keys.end(), {"value", "lcsc"});
  if (!item.pins.empty())
    keys.emplace_back("pins");
  if (role == Role::Nmos || role == Role::Pmos) {
    keys.insert(keys.end(), {"threshold_volts", "on_ohms", "input_picofarads", "output_picofarads",
                             "reverse_picofarads"});
    readMosfetFigures(table, item.figures);
  }
  table.allowOnly(keys);

  // The default's order number would buy the wrong part, and its pin order may not fit.
  if (table.find("value") || table.find("footprint")) {
    item.lcsc.clear();
    if (!item.pins.empty())
      table.require("pins");
  }
  for (const TomlValue &entry : table.table()) {
    if (entry.key == "value") {
      item.value = entry.string();
      if (role >= Role::PullUp && role <= Role::CollectorResistor &&
          bom::parseResistance(item.value).value_or(0) <= 0)
        entry.reject(R"(a resistance, such as "470R" or "4.7k")");
    } else if (entry.key == "footprint") {
      item.footprint = entry.string();
    } else if (entry.key == "lcsc") {
      item.lcsc = StringRef(entry.string()).upper();
      StringRef digits = item.lcsc;
      if (!digits.consume_front("C") || digits.empty() || !llvm::all_of(digits, llvm::isDigit))
        entry.reject(R"(an LCSC number, such as "C8545")");
    } else if (entry.key == "pins") {
      const std::string pins = StringRef(entry.string()).upper();
      if (!std::is_permutation(pins.begin(), pins.end(), item.pins.begin(), item.pins.end()))
        entry.reject("the letters " + item.pins + ", in the order of pins 1, 2 and 3");
      item.pins = pins;
    }
  }
}

} // namespace

bom::Catalogue loadCatalogue(const DesignSource &source, bool throughHole) {
  bom::Catalogue catalogue =
      throughHole ? bom::Catalogue::throughHole() : bom::Catalogue::surfaceMount();
  if (source.parts.empty())
    return catalogue;
  const TomlValue root =
      parseToml(source.reader().read(source.parts), source.parts, kicad::kPartsFormat);
  const TomlValue *buy = root.find("buy");
  if (!buy)
    return catalogue;
  std::vector<StringRef> keys;
  for (size_t index = 0; index < bom::kRoleCount; ++index)
    keys.push_back(bom::roleKey(static_cast<Role>(index)));
  buy->allowOnly(keys);
  for (size_t index = 0; index < bom::kRoleCount; ++index)
    if (const TomlValue *table = buy->find(keys[index]))
      readItemToBuy(*table, static_cast<Role>(index), catalogue.items[index]);
  return catalogue;
}

} // namespace gatec
