// Folding and hashing know nothing of subcircuits. So each net that leaves a piece is passed
// through a Delay of that piece's own length, which nothing folds across or merges.

#include "passes/discrete/Pieces.h"

#include "passes/logic/BitBlast.h"
#include "passes/netlist/Flatten.h"
#include "passes/netlist/ResolveValues.h"
#include "passes/prove/Search.h"

namespace gatec::discrete {
namespace {

class PieceCutter {
public:
  PieceCutter(Design flat, const BuildOptions &options)
      : design(std::move(flat)), options(options) {}

  PiecedLogic run() {
    pieceOf(0, 0);
    labelCells();
    if (options.asDrawn || options.keptLevels)
      addBarriers();
    design = resolveValues(
        std::move(design),
        {.keepDelays = true, .showUndefined = false, .strictEdges = false, .busesAsMuxes = false});
    for (Cell &cell : design.top().cells)
      if (cell.op == Op::Delay) {
        cell.op = Op::Previous;
        cell.parameter = 0;
      }
    result.graph = bitBlast(std::move(design), Fidelity::Hardware);
    dropIdleRails();
    return std::move(result);
  }

private:
  unsigned keptLevels() const { return options.asDrawn ? kMaxNesting : options.keptLevels; }

  Group groupOfScope(uint32_t scope) const {
    const Module &module = design.top();
    std::vector<uint32_t> chain;
    for (; scope; scope = module.scopes[scope].parent)
      chain.insert(chain.begin(), scope);
    chain.resize(std::min<size_t>(chain.size(), keptLevels()));
    if (chain.empty())
      return {"", module.name};
    return {module.scopePath(chain.back()), module.scopes[chain.back()].module};
  }

  unsigned pieceOf(uint32_t scope, PartId part) {
    const auto [known, isNew] = pieces.try_emplace({scope, part});
    if (!isNew)
      return known->second;
    Group group = groupOfScope(scope);
    const auto [number, isNewGroup] = groupNumbers.try_emplace(group.path, result.groups.size());
    if (isNewGroup)
      result.groups.push_back(std::move(group));
    if (isNewGroup || options.asDrawn)
      result.groupOfPiece.push_back(number->second);
    return known->second = options.asDrawn ? result.groupOfPiece.size() - 1 : number->second;
  }

  void labelCells() {
    Module &module = design.top();
    for (Cell &cell : module.cells) {
      cell.part = pieceOf(cell.scope, cell.part);
      if (changesMemory(cell.op))
        module.memories[cell.parameter].part = cell.part;
      if (cell.op == Op::Delay) {
        cell.op = Op::Wire;
        cell.parameter = 0;
      }
    }
    design.parts.resize(result.groupOfPiece.size());
  }

  void addBarriers() {
    Module &module = design.top();
    const size_t count = module.cells.size();
    module.cells.reserve(2 * count);
    std::vector<Value> barriers(count, kNoValue);
    auto passThroughBarrier = [&](Value &value) {
      const Cell &cell = module[value];
      if (barriers[value] == kNoValue) {
        barriers[value] = module.cells.size();
        module.cells.push_back(
            {Op::Delay, cell.width, {}, cell.part, cell.scope, cell.part + 1, {value}, cell.name});
      }
      value = barriers[value];
    };
    for (Value reader = 0; reader < count; ++reader)
      for (Value &operand : module[reader].operands)
        if (module[operand].part != module[reader].part)
          passThroughBarrier(operand);
    for (ModulePort &port : module.ports)
      if (port.isOutput())
        passThroughBarrier(port.value);
  }

  void dropIdleRails() {
    constexpr uint64_t kEffort = 3000;
    for (LogicPort &port : result.graph.ports) {
      port.undefined.clear();
      port.floating.resize(port.isOutput() ? port.width : 0);
      for (Signal &floats : port.floating)
        if (!floats.isConstant() && findInput(result.graph, floats, {kEffort}).answer == Answer::No)
          floats = Signal::constant(false);
    }
  }

  Design design;
  const BuildOptions &options;
  PiecedLogic result;
  llvm::DenseMap<std::pair<uint32_t, PartId>, unsigned> pieces;
  std::map<std::string, unsigned> groupNumbers;
};

} // namespace

PiecedLogic cutIntoPieces(Design design, const BuildOptions &options) {
  return PieceCutter(flatten(std::move(design)), options).run();
}

} // namespace gatec::discrete
