#include "driver/DesignPair.h"

#include "driver/CareSet.h"
#include "passes/logic/BitBlast.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec {
namespace {

std::string listPortNames(ArrayRef<Port> ports, ArrayRef<unsigned> chosen) {
  constexpr size_t kMostListed = 12;
  std::vector<std::string> names;
  for (unsigned port : chosen.take_front(kMostListed))
    names.push_back('"' + ports[port].name + '"');
  if (chosen.size() > kMostListed)
    names.push_back(formatv("and {0} more", chosen.size() - kMostListed));
  return llvm::join(names, ", ");
}

bool haveSameCells(const Module &a, const Module &b) {
  auto sameCell = [](const Cell &x, const Cell &y) {
    return std::tie(x.op, x.width, x.trigger, x.parameter, x.operands) ==
           std::tie(y.op, y.width, y.trigger, y.parameter, y.operands);
  };
  auto samePort = [](const ModulePort &x, const ModulePort &y) {
    return std::tie(x.value, x.direction, x.rest) == std::tie(y.value, y.direction, y.rest);
  };
  auto sameMemory = [](const Memory &x, const Memory &y) {
    return x.addressWidth == y.addressWidth && x.dataWidth == y.dataWidth &&
           (x.image && y.image ? *x.image == *y.image : x.image == y.image);
  };
  return std::ranges::equal(a.cells, b.cells, sameCell) &&
         std::ranges::equal(a.ports, b.ports, samePort) &&
         std::ranges::equal(a.memories, b.memories, sameMemory);
}

} // namespace

DesignPair::Side::Side(const PartialDesign &source, const PortLogic *known)
    : design(source.design), ports(topPorts(design)), logic(known ? *known : PortLogic(design)) {
  for (const Port &port : ports)
    drivers.emplace_back(port.isInput() ? port.width : 0, kResting);
}

Bits DesignPair::Side::inputsFrom(const Bits &shared) const {
  Bits inputs;
  for (auto [port, numbers] : llvm::zip(ports, drivers))
    for (unsigned bit = 0; bit < numbers.size(); ++bit)
      inputs.push_back(numbers[bit] == kResting ? Signal::constant(port.rest.value >> bit & 1)
                                                : shared[numbers[bit]]);
  return inputs;
}

Word DesignPair::Side::wordFrom(const std::vector<bool> &shared, unsigned port) const {
  Word word;
  for (unsigned bit = 0; bit < drivers[port].size(); ++bit) {
    const int number = drivers[port][bit];
    word.value |= (number == kResting ? ports[port].rest.value >> bit & 1 : shared[number]) << bit;
  }
  return word;
}

DesignPair::DesignPair(const PartialDesign &first, const PartialDesign &second,
                       const EquivalenceOptions &options)
    : sides{Side(first, options.firstLogic), Side(second, options.secondLogic)}, options(options) {
  const PortMatch match = matchPorts(sides[0].ports, sides[1].ports, options.match);
  llvm::copy_if(match.pairs, std::back_inserter(outputs),
                [&](const auto &pair) { return sides[0].ports[pair.first.port].isOutput(); });
  checkMatch(match);
  shareInputs(match);
  for (auto [a, b] : outputs)
    for (auto [side, at] : {std::pair(&sides[0], a), std::pair(&sides[1], b)}) {
      const PortLogic::Rails &rails = side->logic.ports[at.port];
      llvm::append_range(side->compared, Bits{rails.value[at.bit], rails.undefined[at.bit],
                                              rails.floating[at.bit]});
    }
  addCareSets(first, second);
}

void DesignPair::checkMatch(const PortMatch &match) {
  bool isRefused = !match.doubts.empty() || outputs.empty();
  for (const std::string &doubt : match.doubts)
    notes.push_back({doubt});
  for (unsigned side : {0, 1}) {
    const std::vector<Port> &ports = sides[side].ports;
    std::vector<unsigned> alone = match.unmatched[side];
    llvm::erase_if(alone, [&](unsigned port) { return ports[port].isClock(); });
    isRefused |= !options.allowUnmatched &&
                 llvm::any_of(alone, [&](unsigned port) { return ports[port].isPin(); });
    if (!alone.empty())
      notes.push_back({formatv("only the {0} design has {1}", side ? "second" : "first",
                               listPortNames(ports, alone))});
  }
  if (isRefused)
    fail("port-mismatch", {sides[1].design.parts.front().place.file, sides[1].design.top().name},
         notes.empty() ? "the designs have no outputs to compare"
                       : "the ports of the two designs cannot be paired",
         notes);
}

void DesignPair::shareInputs(const PortMatch &match) {
  std::vector<std::vector<std::optional<PortBit>>> partners;
  for (const Port &port : sides[0].ports)
    partners.emplace_back(port.width);
  for (auto [a, b] : match.pairs)
    partners[a.port][a.bit] = b;
  for (unsigned side : {0, 1})
    for (unsigned port = sides[side].ports.size(); port-- > 0;)
      for (unsigned bit = 0; bit < sides[side].drivers[port].size(); ++bit) {
        const Port &input = sides[side].ports[port];
        const std::optional<PortBit> partner = side == 0 ? partners[port][bit] : std::nullopt;
        int &driver = sides[side].drivers[port][bit];
        if (driver == kResting && input.isClock() && clock)
          driver = *clock;
        if (driver == kResting && (partner || input.isPin() || input.isClock()))
          driver = inputCount++;
        if (partner)
          sides[1].drivers[partner->port][partner->bit] = driver;
        if (input.isClock())
          clock = driver;
      }
}

void DesignPair::addCareSets(const PartialDesign &first, const PartialDesign &second) {
  const Bits shared = careLogic.addInput({.width = inputCount});
  Signal everywhere = Signal::constant(true);
  if (options.care) {
    const Bits flat = sides[0].inputsFrom(shared);
    std::vector<Bits> inputs;
    auto next = flat.begin();
    for (const std::vector<int> &numbers : sides[0].drivers)
      next += inputs.emplace_back(next, next + numbers.size()).size();
    everywhere = addCareSet(careLogic, *options.care, sides[0].ports, inputs);
  }
  matters.assign(outputs.size(), everywhere);
  for (unsigned side : {0, 1}) {
    const std::optional<Design> &care = side ? second.care : first.care;
    if (!care)
      continue;
    const LogicGraph graph = bitBlast(*care, Fidelity::Hardware);
    Bits roots;
    for (auto [a, b] : outputs)
      roots.push_back(side ? graph.ports[b.port].bits[b.bit] : graph.ports[a.port].bits[a.bit]);
    const Bits copies = graph.copyInto(careLogic, sides[side].inputsFrom(shared), roots);
    for (auto [all, own] : llvm::zip(matters, copies))
      all = careLogic.addAnd(all, own);
  }
}

Bits DesignPair::addDifferences(LogicGraph &target, const Bits &shared, const Bits &first,
                                const Bits &second) const {
  Bits differences = careLogic.copyInto(target, shared, matters);
  for (size_t pair = 0; pair < outputs.size(); ++pair) {
    Signal differs;
    for (size_t rail = 3 * pair; rail < 3 * pair + 3; ++rail)
      differs = target.addOr(differs, target.addXor(first[rail], second[rail]));
    if (options.firstUndefinedIsOpen)
      differs = target.addAnd(differs, ~first[3 * pair + 1]);
    differences[pair] = target.addAnd(differences[pair], differs);
  }
  return differences;
}

bool DesignPair::areIdentical() const {
  return sides[0].drivers == sides[1].drivers &&
         sides[0].design.stepLimit == sides[1].design.stepLimit &&
         llvm::all_of(outputs, [](const auto &pair) { return pair.first == pair.second; }) &&
         std::ranges::equal(sides[0].design.modules, sides[1].design.modules, haveSameCells);
}

} // namespace gatec
