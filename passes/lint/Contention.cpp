// Asks resolveValues() when each driver of a shared net floats. Drivers that a circuit's inputs
// or state could keep apart are taken to be kept apart.

#include "ir/Builder.h"
#include "passes/lint/BitSources.h"
#include "passes/lint/Lint.h"
#include "passes/netlist/ResolveValues.h"

#include <set>

namespace gatec {
namespace {

struct BusDriver {
  PartId part;
  /// An input pin also stands for the outside of a two-way bus.
  bool isPort;
  /// The first of two probes: what it drives, and whether it floats.
  unsigned port;
};

bool isInputPort(const Module &module, CellBit maker) {
  if (module[maker.cell].op == Op::Delay)
    maker = makerOfBit(module, {module[maker.cell].operands[0], maker.bit});
  return module[maker.cell].op == Op::Input;
}

/// Gives the module two outputs for each driver of each bit of a bus, and returns those bits.
std::vector<std::vector<BusDriver>> probeBuses(Module &module) {
  Builder ops(module);
  std::vector<std::vector<BusDriver>> nets;
  for (Value bus = 0, end = module.cells.size(); bus < end; ++bus) {
    if (module[bus].op != Op::Bus || module[bus].operands.size() < 2)
      continue;
    for (unsigned bit = 0; bit < module[bus].width; ++bit) {
      std::vector<BusDriver> &drivers = nets.emplace_back();
      for (const CellBit source : sourcesOfBit(module, {bus, bit})) {
        const CellBit maker = makerOfBit(module, source);
        drivers.push_back({module[maker.cell].part, isInputPort(module, maker),
                           static_cast<unsigned>(module.ports.size())});
        const Value level = ops.bit(maker.cell, maker.bit);
        ops.output({}, level);
        ops.output({}, ops.floatingBits(level));
      }
    }
  }
  return nets;
}

using PartPair = std::pair<PartId, PartId>;

std::optional<PartPair> findClash(const Module &resolved, ArrayRef<BusDriver> drivers) {
  auto data = [&](const BusDriver &driver) { return resolved.ports[driver.port].value; };
  auto floats = [&](const BusDriver &driver) { return resolved.ports[driver.port + 1].value; };
  auto isAlwaysOn = [&](const BusDriver &driver) {
    return resolved.constant(floats(driver)) == 0U;
  };
  const BusDriver *steady = llvm::find_if(
      drivers, [&](const BusDriver &driver) { return isAlwaysOn(driver) && !driver.isPort; });
  std::map<Value, const BusDriver *> firstWithEnable;
  for (const BusDriver &driver : drivers) {
    if (resolved.constant(floats(driver)) == 1U)
      continue;
    const BusDriver *twin = firstWithEnable.try_emplace(floats(driver), &driver).first->second;
    for (const BusDriver *other : {twin, steady})
      if (other != drivers.end() && data(*other) != data(driver))
        return std::minmax(other->part, driver.part);
  }
  return std::nullopt;
}

} // namespace

std::vector<Diagnostic> findContention(const Design &flat) {
  if (llvm::none_of(flat.top().cells, [](const Cell &cell) {
        return cell.op == Op::Bus && cell.operands.size() > 1;
      }))
    return {};
  Design probed = flat;
  const std::vector<std::vector<BusDriver>> nets = probeBuses(probed.top());
  probed = resolveValues(std::move(probed),
                         {.showUndefined = false, .showFloating = false, .strictEdges = false});

  std::set<PartPair> clashes;
  for (const std::vector<BusDriver> &drivers : nets)
    if (const std::optional<PartPair> clash = findClash(probed.top(), drivers))
      clashes.insert(*clash);
  std::vector<Diagnostic> findings;
  for (const auto &[first, second] : clashes) {
    const Part &one = flat.parts[second], &other = flat.parts[first];
    findings.push_back(
        {"contention",
         one.place,
         one.describe() + " drives a net that another output drives too",
         {{"the other is " + (first ? other.describe() : "a supply"), other.place}}});
  }
  return findings;
}

} // namespace gatec
