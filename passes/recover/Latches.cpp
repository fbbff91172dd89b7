#include "passes/recover/Latches.h"

#include "ir/Builder.h"
#include "ir/MixedCircuit.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>

namespace gatec {
namespace {

/// A longer loop runs through more than one latch, or through the logic between latches.
constexpr unsigned kLongestLatchLoop = 6;
/// A latch has few gates, so a search that meets more has left it.
constexpr size_t kWidestLatchSearch = 256;

class LatchFinder {
public:
  explicit LatchFinder(Module &module) : module(module) {
    for (Value value = 0; value < module.cells.size(); ++value)
      if (module[value].op == Op::Delay && module[value].parameter < kCapacitorDelay &&
          !canFloat(module[value].operands[0])) {
        indices[value] = gates.size();
        gates.push_back({value});
      }
    for (Gate &gate : gates)
      findInputs(gate);
  }

  void run() {
    std::vector<unsigned> looped;
    for (unsigned index = 0; index < gates.size(); ++index)
      if (isOnLoop(index, kLongestLatchLoop, [](const Gate &) { return true; }))
        looped.push_back(index);
    // A gate that is cross-coupled with two others holds for both, or their delays would race.
    std::stable_partition(looped.begin(), looped.end(), [&](unsigned index) {
      return llvm::count_if(gates[index].inputs, [&](unsigned input) {
               return llvm::is_contained(gates[input].inputs, index);
             }) > 1;
    });
    for (unsigned length = 1; length <= kLongestLatchLoop; ++length)
      for (unsigned index : looped)
        gates[index].holds |= isOnLoop(index, length, [](const Gate &gate) { return !gate.holds; });
    for (unsigned index : looped)
      gates[index].holds ? makeHolder(gates[index].delay) : hurry(index);
  }

private:
  /// A Delay cell, with the logic before it.
  struct Gate {
    Value delay;
    SmallVector<unsigned, 4> inputs;
    bool holds = false;
  };

  /// A loop through a tri-state driver is a bus that turns round, and no latch.
  bool canFloat(Value value) const {
    while (module[value].op == Op::Slice)
      value = module[value].operands[0];
    return module[value].op == Op::TriState || module[value].op == Op::Bus;
  }

  void findInputs(Gate &gate) {
    llvm::SetVector<Value> cone;
    cone.insert(module[gate.delay].operands[0]);
    for (size_t next = 0; next < cone.size(); ++next) {
      const Cell &cell = module[cone[next]];
      if (const auto found = indices.find(cone[next]); found != indices.end())
        gate.inputs.push_back(found->second);
      else if (cell.op != Op::Delay && !holdsValue(cell.op) && !usesMemory(cell.op))
        cone.insert(cell.operands.begin(), cell.operands.end());
    }
  }

  /// Whether a loop of at most `length` gates runs through `start`.
  bool isOnLoop(unsigned start, unsigned length, function_ref<bool(const Gate &)> mayPass) const {
    llvm::SmallSetVector<unsigned, 32> met;
    met.insert(start);
    for (size_t next = 0; length > 0 && next < met.size(); --length)
      for (const size_t end = met.size(); next < end; ++next)
        for (unsigned input : gates[met[next]].inputs) {
          if (input == start)
            return true;
          if (met.size() < kWidestLatchSearch && mayPass(gates[input]))
            met.insert(input);
        }
    return false;
  }

  void makeHolder(Value delay) {
    Builder builder(module);
    builder.part = module[delay].part;
    builder.scope = module[delay].scope;
    const Value late = builder.delay(module[delay].operands[0], 1);
    const Value zero = builder.zeros(1);
    module[delay].op = Op::OrElse;
    module[delay].parameter = 0;
    module[delay].operands = {late, zero};
  }

  /// Takes a gate's delay away, unless some longer loop would then have none.
  void hurry(unsigned index) {
    if (isOnLoop(index, ~0U, [&](const Gate &gate) { return module[gate.delay].op == Op::Wire; }))
      return;
    module[gates[index].delay].op = Op::Wire;
    module[gates[index].delay].parameter = 0;
  }

  Module &module;
  std::vector<Gate> gates;
  llvm::DenseMap<Value, unsigned> indices;
};

} // namespace

void settleLatches(Module &flat) { LatchFinder(flat).run(); }

} // namespace gatec
