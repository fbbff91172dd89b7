#pragma once

// The second form of the IR: a flat graph of two-input ANDs with inverted edges.

#include "ir/Netlist.h"

#include <llvm/ADT/DenseMap.h>

namespace gatec {

/// A node, or its inverse. Node 0 is the constant 0.
struct Signal {
  uint32_t code = 0;

  static Signal ofNode(uint32_t node, bool inverted = false) { return {node * 2 + inverted}; }
  static Signal constant(bool value) { return {value}; }
  uint32_t node() const { return code >> 1; }
  bool inverted() const { return code & 1; }
  bool isConstant() const { return node() == 0; }
  Signal operator~() const { return {code ^ 1}; }
  Signal invertedIf(bool invert) const { return {code ^ invert}; }
  auto operator<=>(const Signal &) const = default;
};

/// Lowest bit first.
using Bits = std::vector<Signal>;

struct LogicPort : Port {
  Bits bits;
  /// An output's other rails, as in `Word`. Both are empty when it is always 0 or 1.
  Bits undefined;
  Bits floating;
};

/// One stored bit. The fields mean what they do in Op::Register.
struct StateBit {
  enum class Kind : uint8_t {
    FlipFlop, ///< Samples as `clock` rises.
    Latch,    ///< Follows `data` while `enable` is 1.
    Feedback, ///< A wire where a loop of gates was cut: it follows `data`.
  };
  Kind kind = Kind::FlipFlop;
  /// A source node.
  Signal output;
  Signal data;
  Signal clock;
  Signal enable = Signal::constant(true);
  Signal clear;
  Signal load;
  Signal loadData;
  bool initial = false;
  std::string name;
  PartId part = 0;
};

/// A memory that is kept whole, because it is written to.
struct MemoryBlock {
  struct Read {
    Bits address;
    /// Source nodes.
    Bits data;
  };
  struct Write {
    /// Stores as `clock` rises, or all the time if `level`.
    bool level = false;
    Signal clock;
    Signal enable;
    Bits address;
    Bits data;
    Bits mask;
  };
  Memory memory;
  std::vector<Read> reads;
  std::vector<Write> writes;
  Signal clear;
};

/// Nodes fold and hash as they are made, and each comes after its operands.
class LogicGraph {
public:
  std::string name;
  /// In the order of the netlist's ports.
  std::vector<LogicPort> ports;
  std::vector<StateBit> state;
  std::vector<MemoryBlock> memories;

  /// A node with no operands: an input bit, or the output of some state.
  Signal addSource();
  Signal addAnd(Signal a, Signal b);
  Signal addOr(Signal a, Signal b) { return ~addAnd(~a, ~b); }
  Signal addXor(Signal a, Signal b);
  Signal addMux(Signal select, Signal ifOne, Signal ifZero);
  /// The AND of two signals, if it folds or exists already.
  std::optional<Signal> findAnd(Signal a, Signal b) const;

  Bits addInput(Port port);
  void addOutput(Port port, Bits bits);

  /// The number of nodes, the constant and the sources included.
  uint32_t size() const { return nodes.size(); }
  uint32_t andCount() const { return hashed.size(); }
  bool isAnd(uint32_t node) const { return !nodes[node].left.isConstant(); }
  Signal left(uint32_t node) const { return nodes[node].left; }
  Signal right(uint32_t node) const { return nodes[node].right; }

  bool isCombinational() const { return state.empty() && memories.empty(); }
  /// The bits of every input or output port, in port order.
  Bits portBits(Direction direction) const;
  /// Every source node in use: input bits, then state outputs, then memory data.
  Bits sources() const;
  /// Every signal that something outside the AND nodes reads: output bits first, then their other
  /// rails, then what feeds state and memories.
  Bits sinks() const;

  /// A graph with the same ports and state, and new logic between them. `build` gets the new graph
  /// and its sources(), and returns its sinks().
  LogicGraph withLogic(function_ref<Bits(LogicGraph &, const Bits &)> build) const;
  /// Copies the logic behind `roots` into `target`, reading `inputs` in place of sources().
  Bits copyInto(LogicGraph &target, const Bits &inputs, const Bits &roots) const;
  /// The same graph without the AND nodes that no sink reads.
  LogicGraph withoutDeadNodes() const;

private:
  struct Node {
    Signal left;
    Signal right;
  };
  std::vector<Node> nodes{1};
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> hashed;
};

} // namespace gatec
