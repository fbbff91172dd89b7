#include "backends/Summary.h"

#include "backends/Identifiers.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/MathExtras.h>

namespace gatec {
namespace {

/// What a design holds, counted through every copy of every subcircuit.
struct Inventory {
  std::vector<uint64_t> copies;
  std::map<std::string, uint64_t> parts;
  uint64_t flipFlopBits = 0;
  uint64_t latchBits = 0;
  std::vector<std::pair<const Memory *, uint64_t>> memories;

  explicit Inventory(const Design &design) : copies(design.modules.size()) {
    llvm::StringSet<> subcircuits;
    for (const Module &module : design.modules)
      subcircuits.insert(module.name);
    copies.back() = 1;
    for (size_t index = design.modules.size(); index-- > 0;) {
      const Module &module = design.modules[index];
      countCells(module, copies[index]);
      for (PartId id : module.parts)
        if (const std::string &kind = design.parts[id].kind;
            kind != "Text" && !subcircuits.contains(kind))
          add(parts[kind], copies[index]);
      for (const Memory &memory : module.memories)
        memories.emplace_back(&memory, copies[index]);
    }
  }

private:
  static void add(uint64_t &total, uint64_t times, uint64_t size = 1) {
    total = llvm::SaturatingMultiplyAdd(times, size, total);
  }

  void countCells(const Module &module, uint64_t times) {
    for (const Cell &cell : module.cells) {
      if (cell.op == Op::Instance)
        add(copies[cell.parameter], times);
      else if (cell.op == Op::Register || cell.op == Op::Latch)
        add(cell.op == Op::Register ? flipFlopBits : latchBits, times, cell.width);
    }
  }
};

const char *directionName(const Port &port) { return port.isInput() ? "input" : "output"; }

void writePortJson(const Port &port, StringRef identifier, llvm::json::OStream &json) {
  json.object([&] {
    json.attribute("name", port.name);
    json.attribute("identifier", identifier);
    json.attribute("kind", port.kind);
    json.attribute("direction", directionName(port));
    json.attribute("width", port.width);
    json.attribute("x", port.place.point.value_or(Point{}).x);
    json.attribute("y", port.place.point.value_or(Point{}).y);
    if (port.rest.value)
      json.attribute("rest", port.rest.value);
    if (port.rest.floating)
      json.attribute("rest_floating", port.rest.floating);
  });
}

void writeStateJson(const Inventory &inventory, llvm::json::OStream &json) {
  json.attribute("flip_flop_bits", inventory.flipFlopBits);
  json.attribute("latch_bits", inventory.latchBits);
  json.attributeArray("memories", [&] {
    for (auto [memory, copies] : inventory.memories)
      json.value(llvm::json::Object{{"name", memory->name},
                                    {"address_width", memory->addressWidth},
                                    {"data_width", memory->dataWidth},
                                    {"copies", copies}});
  });
}

} // namespace

void writeSummary(const Design &design, raw_ostream &out) {
  const Inventory inventory(design);
  out << design.top().name << "\n\nPorts\n";
  for (const Port &port : design.top().ports)
    out << formatv("  {0,-6} {1,2}  {2}{3}\n", directionName(port), port.width, port.name,
                   port.isPin() ? "" : " (" + port.kind + ")");
  if (design.modules.size() > 1)
    out << "\nSubcircuits\n";
  for (size_t index = design.modules.size() - 1; index-- > 0;)
    out << formatv("  {0,9}  {1}\n", inventory.copies[index], design.modules[index].name);
  if (!inventory.parts.empty())
    out << "\nParts\n";
  for (const auto &[kind, count] : inventory.parts)
    out << formatv("  {0,9}  {1}\n", count, kind);
  out << formatv("\nState\n  {0,9}  flip-flop bits\n  {1,9}  latch bits\n", inventory.flipFlopBits,
                 inventory.latchBits);
  for (auto [memory, copies] : inventory.memories)
    out << formatv("  {0,9}  memory of {1} {2}-bit words{3}\n", copies,
                   uint64_t{1} << memory->addressWidth, memory->dataWidth,
                   memory->name.empty() ? "" : ": " + memory->name);
}

void writeSummaryJson(const Design &design, raw_ostream &out) {
  const Module &top = design.top();
  const InterfaceNames names = interfaceNames(top);
  const Inventory inventory(design);
  llvm::json::OStream json(out, 2);
  json.object([&] {
    json.attribute("top", top.name);
    json.attribute("module", names.module);
    llvm::json::Value clock = nullptr;
    json.attributeArray("ports", [&] {
      for (auto [port, identifier] : llvm::zip(top.ports, names.ports)) {
        if (port.isClock())
          clock = identifier;
        else
          writePortJson(port, identifier, json);
      }
    });
    json.attribute("clock", clock);
    json.attributeArray("subcircuits", [&] {
      for (size_t index = design.modules.size() - 1; index-- > 0;)
        json.value(llvm::json::Object{{"name", design.modules[index].name},
                                      {"copies", inventory.copies[index]}});
    });
    json.attributeObject("parts", [&] {
      for (const auto &[kind, count] : inventory.parts)
        json.attribute(kind, count);
    });
    json.attributeObject("state", [&] { writeStateJson(inventory, json); });
  });
  out << '\n';
}

} // namespace gatec
