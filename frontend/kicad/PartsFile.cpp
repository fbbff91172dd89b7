#include "frontend/kicad/PartsFile.h"

#include "frontend/Toml.h"
#include "frontend/chips/Chips.h"
#include "frontend/kicad/Project.h"

namespace gatec::kicad {

static PartRule::Role readPartRole(const TomlValue &value) {
  if (value.string() == "nothing")
    return PartRule::Role::Nothing;
  if (value.string() == "ports")
    return PartRule::Role::Ports;
  if (value.string() != "clock")
    value.reject(R"("nothing", "ports" or "clock")");
  return PartRule::Role::Clock;
}

static PartRule readPartRule(const TomlValue &table, const FileSource &files,
                             function_ref<Design(StringRef, StringRef)> loadLogic) {
  const TomlValue *role = table.find("as");
  const TomlValue *logic = table.find("table") ? table.find("table") : table.find("circuit");
  table.allowOnly({"as", "chip", "image", "table", "circuit", "top", "pins"});
  for (const TomlValue &entry : table.table()) {
    const bool describesLogic = &entry == logic || entry.key == "top" || entry.key == "pins";
    if (role ? &entry != role : describesLogic != (logic != nullptr))
      fail("bad-value", entry.place,
           formatv("\"{0}\" does not go with the other keys of \"{1}\"", entry.key, table.key),
           {{"a part has \"as\"; or \"chip\" and \"image\"; or one of \"table\" and \"circuit\", "
             "with \"top\" and \"pins\""}});
  }

  PartRule rule{table.key, table.place, role ? readPartRole(*role) : PartRule::Role::AsDrawn};
  if (const TomlValue *chip = table.find("chip")) {
    rule.chip = chip->string();
    if (!chips::findChip(rule.chip))
      chip->reject("a chip that gatec knows, such as \"74HC00\"");
  }
  if (const TomlValue *image = table.find("image")) {
    rule.imagePath = pathBeside(table.place.file, image->string());
    rule.image = files.read(rule.imagePath);
  }
  if (logic) {
    const TomlValue *top = table.find("top");
    rule.logic = loadLogic(pathBeside(table.place.file, logic->string()), top ? top->string() : "");
  }
  if (const TomlValue *pins = table.find("pins"))
    for (const TomlValue &pin : pins->table())
      rule.pins[pin.key] =
          pin.kind == TomlValue::Kind::Integer ? std::to_string(pin.whole) : pin.string();
  return rule;
}

PartsFile readPartsFile(StringRef path, const FileSource &files,
                        function_ref<Design(StringRef, StringRef)> loadLogic) {
  const TomlValue root = parseToml(files.read(path), path, kPartsFormat);
  root.allowOnly({"format", "rails", "inputs", "outputs", "parts", "buy"});
  PartsFile result;
  if (const TomlValue *rails = root.find("rails")) {
    rails->allowOnly({"supply", "ground"});
    for (const TomlValue &rail : rails->table())
      for (std::string &name : rail.strings())
        (rail.key == "supply" ? result.supplies : result.grounds)
            .push_back({std::move(name), rail.place});
  }
  for (Direction direction : {Direction::Input, Direction::Output})
    if (const TomlValue *ports = root.find(direction == Direction::Input ? "inputs" : "outputs"))
      for (const TomlValue &port : ports->table())
        result.ports.push_back({port.key, direction, {port.string(), port.place}});
  if (const TomlValue *parts = root.find("parts"))
    for (const TomlValue &part : parts->table())
      result.rules.push_back(readPartRule(part, files, loadLogic));
  return result;
}

const PartRule *PartsFile::ruleFor(const Component &component) const {
  for (const std::string *key : {&component.reference, &component.value, &component.symbol})
    for (const PartRule &rule : rules)
      if (rule.key == *key)
        return &rule;
  return nullptr;
}

Net findNet(const Board &board, const NetMention &mention) {
  const auto [reference, number] = StringRef(mention.text).rsplit('.');
  for (const Component &component : board.components)
    for (const Pin &pin : component.pins)
      if (component.reference == reference && pin.number == number)
        return pin.net;

  // A label on the root sheet, or a global one, wins over those deeper down.
  SmallVector<Net> found[2];
  for (Net net = 0; net < board.nets.size(); ++net)
    for (const NetLabel &label : board.nets[net].labels) {
      const bool isDeep = label.sheet && label.kind >= LabelKind::Local;
      const bool matches =
          label.text == mention.text ||
          (StringRef(mention.text).endswith("/" + label.text) &&
           (label.sheet ? board.sheetPath(label.sheet) : "") + "/" + label.text == mention.text);
      if (matches && !llvm::is_contained(found[isDeep], net))
        found[isDeep].push_back(net);
    }
  const SmallVector<Net> &best = found[found[0].empty()];
  if (best.size() == 1)
    return best.front();
  fail("unknown-net", mention.place,
       formatv("{0} called \"{1}\"", best.empty() ? "no net is" : "several nets are", mention.text),
       {{R"(name a net by a label ("CLK" or "/sheet/CLK") or by a pin ("J1.3"))"}});
}

} // namespace gatec::kicad
