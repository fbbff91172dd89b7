#pragma once

#include "passes/netlist/Folder.h"
#include "passes/schedule/SteadyCircuit.h"
#include "passes/schedule/StepFunction.h"

namespace gatec {

/// Whether a cell, once settled, just has the value of its last operand.
inline bool followsLastOperand(Op op) {
  return op == Op::Delay || op == Op::Previous || op == kOpenLatch;
}

/// The start of every step function: each cell's settled value, in terms of the slots.
class SettledLogic {
public:
  /// `clock`, if given, replaces the clock's slot, and each cell that is seldom set is taken for 0.
  SettledLogic(const SteadyCircuit &circuit, std::optional<bool> clock);

  Value readSlot(unsigned slot, unsigned width);
  void store(unsigned slot, Value value);
  void giveUpIf(Value condition) { failures.push_back(condition); }
  /// Gives up if a cell behind any that is `used` was wrongly taken for 0.
  void checkSeldomSet(const Module &module, std::vector<bool> used);
  StepFunction finish();

  StepFunction function;
  Folder ops{function.logic};
  /// The circuit's cells, each after its operands but for stored values.
  std::vector<Value> order;
  /// By cell of the circuit.
  std::vector<Value> values;
  /// For each Register and Latch, the port whose slot holds it.
  llvm::DenseMap<Value, unsigned> homePort;

private:
  SmallVector<Value> failures;
  /// For each cell that was taken for 0, its real value.
  llvm::DenseMap<Value, Value> overruled;
};

} // namespace gatec
