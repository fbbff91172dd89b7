#include "backends/verilog/Layout.h"

#include <llvm/ADT/DenseSet.h>

namespace gatec::verilog {
namespace {

/// An expression's depth is counted in parts of an operator, as some barely add to it.
constexpr unsigned kOperatorDepth = 32, kWiringDepth = 4, kElseIfDepth = 1;
constexpr unsigned kMaxDepth = 4 * kOperatorDepth;
constexpr unsigned kMaxArgumentDepth = 2 * kOperatorDepth;
/// Past this many names, an expression's larger operands become nets.
constexpr unsigned kMaxTerms = 32, kSmallOperandTerms = 8;

bool isWiring(Op op) {
  return op == Op::Slice || op == Op::Concat || op == Op::SignExtend || op == Op::Not;
}

/// A depth-first walk that needs no stack of calls, as logic may be very deep.
class OperandsFirst {
public:
  OperandsFirst(const Module &module, bool throughInstances)
      : closesLoop(module.cells.size()), module(module), throughInstances(throughInstances),
        seen(module.cells.size()), open(module.cells.size()) {}

  std::vector<Value> order;
  std::vector<bool> closesLoop;

  void walkRoots() {
    for (const ModulePort &port : module.ports)
      walk(port.value);
    for (Value value = 0; value < module.cells.size(); ++value)
      if (const Cell &cell = module[value];
          cell.width == 0 || holdsValue(cell.op) || (!cell.name.empty() && cell.op != Op::Constant))
        walk(value);
    // What feeds a register is written after all that reads it.
    for (size_t next = 0; next < order.size(); ++next)
      if (holdsValue(module[order[next]].op))
        for (Value operand : module[order[next]].operands)
          walk(operand);
  }

  void walk(Value root) {
    enter(root);
    while (!path.empty()) {
      auto &[value, next] = path.back();
      const Cell &cell = module[value];
      const bool leaf = holdsValue(cell.op) || (cell.op == Op::InstanceOutput && !throughInstances);
      if (!leaf && next < cell.operands.size()) {
        enter(cell.operands[next++]);
        continue;
      }
      open[value] = false;
      order.push_back(value);
      path.pop_back();
    }
  }

private:
  void enter(Value value) {
    if (open[value])
      closesLoop[value] = true;
    if (seen[value])
      return;
    seen[value] = open[value] = true;
    path.emplace_back(value, 0);
  }

  const Module &module;
  bool throughInstances;
  std::vector<bool> seen, open;
  std::vector<std::pair<Value, unsigned>> path;
};

class FormChooser {
public:
  FormChooser(const Module &module, Layout &layout)
      : module(module), layout(layout), depths(module.cells.size()), terms(module.cells.size()) {}

  void run() {
    for (Value value : layout.order)
      layout.forms[value] = needsName(value) ? Form::Net : Form::Inline;
    for (Value value : layout.order)
      nameOperandsThatVerilogIndexes(module[value]);
    for (Value value : layout.order)
      choose(value);
    for (Value value : layout.order)
      if (module[value].op == Op::Concat)
        chooseConcat(value);
  }

private:
  size_t uses(Value value) const { return layout.readers[value].size() + layout.drivesPort[value]; }

  bool feedsOnlyRegister(Value value) const {
    if (uses(value) != 1 || layout.drivesPort[value])
      return false;
    const Cell &reader = module[layout.readers[value].front()];
    return reader.op == Op::Register && reader.operands[RegisterPin::Data] == value;
  }

  bool needsName(Value value) const {
    const Cell &cell = module[value];
    if (cell.op == Op::Constant)
      return false;
    if (!cell.name.empty() || layout.closesLoop[value] || holdsValue(cell.op) ||
        floatsBitByBit(module, cell))
      return true;
    if (cell.op == Op::MemoryRead || isCase(cell))
      return !feedsOnlyRegister(value);
    return cell.op == Op::Input || cell.op == Op::Delay || cell.op == Op::InstanceOutput;
  }

  void name(Value value) {
    if (layout.isInline(value))
      layout.forms[value] = Form::Net;
  }

  void nameUnlessPlain(Value value) {
    if (module[value].op != Op::Slice && module[value].op != Op::Constant)
      name(value);
  }

  /// Only a name or a bit of one may follow `posedge`.
  void nameEdge(Value value) {
    const bool inverted = layout.isInline(value) && module[value].op == Op::Not;
    nameUnlessPlain(inverted ? module[value].operands[0] : value);
  }

  void nameOperandsThatVerilogIndexes(const Cell &cell) {
    if (cell.op == Op::Slice || (cell.op == Op::SignExtend && module[cell.operands[0]].width > 1))
      name(cell.operands[0]);
    if (floatsBitByBit(module, cell)) {
      const Cell &enables = module[cell.operands[0]];
      name(enables.op == Op::Not && layout.isInline(cell.operands[0]) ? enables.operands[0]
                                                                      : cell.operands[0]);
      name(cell.operands[1]);
    }
    if (cell.op == Op::Register)
      for (unsigned pin : {RegisterPin::Clock, RegisterPin::Clear, RegisterPin::Load})
        nameEdge(cell.operands[pin]);
    if (changesMemory(cell.op))
      nameEdge(cell.operands[0]);
    // Tools disagree on how wide an index is worked out.
    if (cell.op == Op::MemoryRead || cell.op == Op::MemoryWrite)
      nameUnlessPlain(cell.operands[cell.op == Op::MemoryRead ? 0 : int{WritePin::Address}]);
    if (cell.op == Op::Mux && cell.operands.size() > 3 && !isCase(cell))
      nameUnlessPlain(cell.operands[0]);
  }

  /// Cheaper to write again than to name: `a[3]`, `~a`, `{4'b0, a}`.
  bool isTrivial(Value value) const {
    return module[value].op == Op::Constant ||
           (depths[value] < kOperatorDepth && terms[value] <= 1);
  }

  void measure(Value value) {
    const Cell &cell = module[value];
    const unsigned own = isWiring(cell.op) ? kWiringDepth : kOperatorDepth;
    depths[value] = own;
    terms[value] = 0;
    for (const Value &operand : cell.operands) {
      const bool folded = layout.isInline(operand);
      const bool continues =
          cell.op == module[operand].op &&
          (isGate(cell.op) || (cell.op == Op::Mux && operand == cell.operands[1]));
      if (module.constant(operand))
        continue;
      terms[value] += folded ? terms[operand] : 1;
      if (folded)
        depths[value] = std::max(depths[value], depths[operand] + (continues ? kElseIfDepth : own));
    }
  }

  void choose(Value value) {
    const Cell &cell = module[value];
    if (holdsValue(cell.op) || cell.op == Op::Constant || cell.op == Op::Input)
      return;
    measure(value);
    for (Value operand : cell.operands) {
      const bool tooDeep = cell.op == Op::Instance
                               ? depths[operand] >= kMaxArgumentDepth || terms[operand] > 4
                               : depths[value] >= kMaxDepth + kOperatorDepth / 2 &&
                                     depths[operand] + kOperatorDepth >= depths[value];
      const bool tooLong =
          terms[value] > kMaxTerms && terms[operand] > kSmallOperandTerms && !isCase(cell);
      if (tooDeep || tooLong)
        name(operand);
    }
    measure(value);
    if (cell.width == 0)
      layout.forms[value] = Form::Action;
    else if (cell.op == Op::InstanceOutput)
      layout.forms[value] = Form::Target;
    else if (cell.op >= Op::Add && cell.op <= Op::Mul && fallsInTwo(value))
      unpack(value);
    else if (uses(value) > 1 && !isTrivial(value))
      name(value);
  }

  bool fallsInTwo(Value value) const {
    const Cell &cell = module[value];
    ArrayRef<Value> readers = layout.readers[value];
    if (!cell.name.empty() || layout.drivesPort[value] || layout.closesLoop[value] ||
        readers.size() != 2)
      return false;
    const auto [low, high] =
        std::minmax(module[readers[0]], module[readers[1]],
                    [](const Cell &a, const Cell &b) { return a.parameter < b.parameter; });
    return low.op == Op::Slice && high.op == Op::Slice && low.parameter == 0 &&
           high.parameter == low.width && low.width + high.width == cell.width;
  }

  void unpack(Value value) {
    layout.forms[value] = Form::Unpacked;
    for (Value slice : layout.readers[value])
      layout.forms[slice] = Form::Target;
  }

  bool canBePiece(Value value) const {
    return layout.forms[value] == Form::Target && uses(value) == 1 && module[value].name.empty();
  }

  /// A list of long expressions reads better one to a line.
  void chooseConcat(Value value) {
    ArrayRef<Value> pieces = module[value].operands;
    auto count = [&](auto test) { return llvm::count_if(pieces, test); };
    const size_t targets = count([&](Value piece) { return canBePiece(piece); });
    const size_t formulas =
        count([&](Value piece) { return layout.isInline(piece) && terms[piece] > 1; });
    const bool floats = count([&](Value piece) { return isFourValued(module[piece].op); });
    if (!floats && targets * 2 <= pieces.size() && (formulas < 2 || terms[value] <= 6))
      return;
    layout.forms[value] = Form::Piecewise;
    for (Value piece : pieces)
      if (canBePiece(piece))
        layout.forms[piece] = Form::Piece;
  }

  const Module &module;
  Layout &layout;
  std::vector<unsigned> depths, terms;
};

/// Instances stand in the order in which data flows through them, each after what it reads.
OperandsFirst inWritingOrder(const Module &module) {
  OperandsFirst dataFlow(module, true), writing(module, false);
  dataFlow.walkRoots();
  for (Value value : dataFlow.order)
    if (module[value].op == Op::Instance)
      writing.walk(value);
  writing.walkRoots();
  return writing;
}

} // namespace

bool isCase(const Cell &cell) {
  if (cell.op != Op::Mux || cell.operands.size() <= 3)
    return false;
  llvm::SmallDenseMap<Value, size_t, 8> counts;
  size_t commonest = 0;
  for (Value arm : llvm::drop_begin(cell.operands))
    commonest = std::max(commonest, ++counts[arm]);
  return cell.operands.size() - 1 - commonest >= 3;
}

Layout::Layout(const Module &module)
    : forms(module.cells.size()), readers(module.cells.size()), drivesPort(module.cells.size()) {
  OperandsFirst walk = inWritingOrder(module);
  order = std::move(walk.order);
  closesLoop = std::move(walk.closesLoop);
  for (Value value : order)
    for (Value operand : module[value].operands)
      readers[operand].push_back(value);
  for (const ModulePort &port : module.ports)
    if (port.isOutput())
      drivesPort[port.value] = true;
  FormChooser(module, *this).run();
}

} // namespace gatec::verilog
