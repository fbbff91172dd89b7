#include "ir/Verifier.h"

#include "ir/Limits.h"
#include "ir/Size.h"

#include <llvm/ADT/StringSet.h>

#include <numeric>

namespace gatec {
namespace {

class ModuleVerifier {
public:
  ModuleVerifier(const Design &design, unsigned index)
      : design(design), index(index), module(design.modules[index]) {}

  void run() const {
    for (const Memory &memory : module.memories)
      if (!isValid(memory))
        reject("memory \"" + memory.name + "\" has a size or a word out of range");
    for (Value value = 0; value < module.cells.size(); ++value)
      if (!isInRange(module[value]) || !hasRightShape(module[value], value))
        reject(formatv("%{0} ({1}) has the wrong operands, width or parameter", value,
                       opName(module[value].op)));
    llvm::StringSet<> names;
    for (unsigned number = 0; number < module.ports.size(); ++number) {
      const ModulePort &port = module.ports[number];
      if (!names.insert(port.name).second)
        reject("two ports are named \"" + port.name + "\"");
      if (!isConnected(port, number))
        reject("port \"" + port.name + "\" does not match its cell");
    }
  }

private:
  [[noreturn]] void reject(std::string message) const {
    fail("invalid-ir", {design.parts.front().place.file, module.name}, std::move(message));
  }

  bool isValid(const Memory &memory) const {
    auto fits = [&](const auto &word) {
      return word.first <= lowMask(memory.addressWidth) && word.second <= lowMask(memory.dataWidth);
    };
    return memory.addressWidth - 1 < kMaxAddressWidth && memory.dataWidth - 1 < kMaxWidth &&
           memory.part < design.parts.size() &&
           (!memory.image || llvm::all_of(*memory.image, fits));
  }

  bool isConnected(const ModulePort &port, unsigned number) const {
    if (port.value >= module.cells.size() || !port.width || port.owner >= module.ports.size())
      return false;
    const Cell &cell = module[port.value];
    return cell.width == port.width &&
           (port.isOutput() || (cell.op == Op::Input && cell.parameter == number));
  }

  bool isInRange(const Cell &cell) const {
    const bool hasResult = !changesMemory(cell.op) && cell.op != Op::Instance;
    auto isOperand = [&](Value operand) {
      return operand < module.cells.size() &&
             (module[operand].width > 0 || cell.op == Op::InstanceOutput);
    };
    return cell.width <= kMaxWidth && (cell.width > 0) == hasResult &&
           cell.part < design.parts.size() && cell.scope < module.scopes.size() &&
           llvm::all_of(cell.operands, isOperand) &&
           (!usesMemory(cell.op) || cell.parameter < module.memories.size());
  }

  bool hasRightShape(const Cell &cell, Value value) const {
    SmallVector<unsigned, 8> widths;
    for (Value operand : cell.operands)
      widths.push_back(module[operand].width);
    const unsigned width = cell.width;
    auto are = [&](ArrayRef<unsigned> wanted) { return wanted.equals(widths); };
    auto matchFrom = [&](unsigned first) {
      return llvm::all_of(llvm::drop_begin(widths, first), [&](unsigned w) { return w == width; });
    };
    const bool parameterFits = cell.parameter <= lowMask(width);
    const Memory *memory = usesMemory(cell.op) ? &module.memories[cell.parameter] : nullptr;

    if (isComparison(cell.op))
      return width == 1 && widths.size() == 2 && widths[0] == widths[1];
    if (isShift(cell.op))
      return widths.size() == 2 && widths[0] == width;
    switch (cell.op) {
    case Op::Input:
      return are({}) && cell.parameter < module.ports.size() &&
             module.ports[cell.parameter].isInput() && module.ports[cell.parameter].value == value;
    case Op::Constant: return are({}) && parameterFits;
    case Op::Slice:
      return widths.size() == 1 && cell.parameter < kMaxWidth &&
             cell.parameter + width <= widths[0];
    case Op::Concat: return std::accumulate(widths.begin(), widths.end(), 0U) == width;
    case Op::SignExtend: return widths.size() == 1 && widths[0] <= width;
    case Op::Wire:
    case Op::Not:
    case Op::Undefined:
    case Op::Floating: return are({width});
    case Op::Delay: return are({width}) && cell.parameter - 1 < kMaxDelay;
    case Op::And:
    case Op::Or:
    case Op::Xor: return widths.size() >= 2 && matchFrom(0);
    case Op::Bus: return matchFrom(0);
    case Op::Mux:
      return !widths.empty() && widths[0] < 32 && widths.size() == 1 + (1U << widths[0]) &&
             matchFrom(1);
    case Op::TriState: return are({1, width});
    case Op::Taint: return are({width, width, width});
    case Op::Register:
      return are({1, 1, width, 1, 1, width}) && parameterFits && cell.trigger != Trigger::Level;
    case Op::Latch: return are({1, width}) && parameterFits;
    case Op::Previous: return are({width}) && parameterFits;
    case Op::MemoryRead: return are({memory->addressWidth}) && width == memory->dataWidth;
    case Op::MemoryWrite:
      return are({1, 1, memory->addressWidth, memory->dataWidth, memory->dataWidth});
    case Op::MemoryClear: return are({1});
    case Op::Instance: return cell.parameter < index && are(inputWidths(cell.parameter));
    case Op::InstanceOutput: return are({0}) && isOutputOf(module[cell.operands[0]], cell);
    default: return are({width, width});
    }
  }

  SmallVector<unsigned> inputWidths(unsigned child) const {
    SmallVector<unsigned> widths;
    for (const ModulePort &port : design.modules[child].ports)
      if (port.isInput())
        widths.push_back(port.width);
    return widths;
  }

  bool isOutputOf(const Cell &instance, const Cell &output) const {
    if (instance.op != Op::Instance || instance.parameter >= index)
      return false;
    const std::vector<ModulePort> &ports = design.modules[instance.parameter].ports;
    return output.parameter < ports.size() && ports[output.parameter].isOutput() &&
           ports[output.parameter].width == output.width;
  }

  const Design &design;
  unsigned index;
  const Module &module;
};

} // namespace

void verify(const Design &design) {
  if (design.modules.empty())
    fail("invalid-ir", design.parts.front().place, "the design has no module");
  if (design.stepLimit > kMaxStepLimit)
    fail("invalid-ir", design.parts.front().place,
         formatv("the limit on steps is over {0}", kMaxStepLimit));
  for (unsigned index = 0; index < design.modules.size(); ++index)
    ModuleVerifier(design, index).run();
  checkFlatSize(design);
}

} // namespace gatec
