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
    addGroups();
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
  void addGroups() {
    const Module &module = design.top();
    result.groups = {{"", module.name}};
    groupOfScope = {0};
    std::vector<unsigned> depths{0};
    for (uint32_t scope = 1; scope < module.scopes.size(); ++scope) {
      const uint32_t parent = module.scopes[scope].parent;
      depths.push_back(depths[parent] + 1);
      const bool isKept = options.asDrawn || depths.back() <= options.keptLevels;
      groupOfScope.push_back(isKept ? result.groups.size() : groupOfScope[parent]);
      if (isKept)
        result.groups.push_back(
            {module.scopePath(scope), module.scopes[scope].module, groupOfScope[parent]});
    }
  }

  unsigned pieceOf(uint32_t scope, PartId part) {
    const unsigned group = groupOfScope[scope];
    const auto [known, isNew] =
        pieces.try_emplace({group, options.asDrawn ? part : 0}, pieces.size());
    if (isNew)
      result.groupOfPiece.push_back(group);
    return known->second;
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
  std::vector<unsigned> groupOfScope;
};

} // namespace

PiecedLogic cutIntoPieces(Design design, const BuildOptions &options) {
  return PieceCutter(flatten(std::move(design)), options).run();
}

} // namespace gatec::discrete
