#pragma once

// The first form of the IR: hierarchical, word-level and named.

#include "ir/Op.h"
#include "ir/Port.h"

#include <map>
#include <memory>

namespace gatec {

/// A cell's result, and the cell itself: an index into `Module::cells`.
using Value = uint32_t;
constexpr Value kNoValue = ~Value{0};

/// An index into `Design::parts`.
using PartId = uint32_t;

/// Something that a person drew.
struct Part {
  /// "AND Gate", "74HC283", "Text", or the name of a subcircuit.
  std::string kind;
  /// Its label or reference. For "Text", the text.
  std::string label;
  Place place;

  /// `the Adder "low" at (380,200)`, for messages.
  std::string describe() const;
};

/// Cells may stand in any order, and may form loops.
struct Cell {
  Op op = Op::Constant;
  /// At most kMaxWidth; 0 for a cell with no result.
  uint8_t width = 0;
  Trigger trigger = Trigger::Rising;
  PartId part = 0;
  /// After flattening, the copy of a subcircuit that holds it: an index into `Module::scopes`.
  uint32_t scope = 0;
  uint64_t parameter = 0;
  SmallVector<Value, 4> operands;
  /// The name that a person gave to the net or instance, if any. It need not be unique.
  std::string name;
};

/// The words of a memory that are not 0, by address.
using MemoryImage = std::map<uint64_t, uint64_t>;

struct Memory {
  std::string name;
  unsigned addressWidth = 0;
  unsigned dataWidth = 0;
  PartId part = 0;
  /// Null when it starts as all zeros.
  std::shared_ptr<const MemoryImage> image;
};

/// The three two-valued words that spell a four-valued one, as in `Word`. In a netlist, though,
/// an undefined bit's place on the Data rail may hold anything.
enum class Rail : uint8_t { Data, Undefined, Floating };

struct ModulePort : Port {
  /// The Input cell, or the value that the output shows.
  Value value = kNoValue;
  /// resolveValues() adds ports for the other rails of the port numbered `owner`.
  Rail rail = Rail::Data;
  unsigned owner = 0;
};

/// One copy of a subcircuit in a flattened module. Scope 0 is the module itself.
struct Scope {
  std::string name;
  /// The name of the subcircuit.
  std::string module;
  uint32_t parent = 0;
};

struct Module {
  std::string name;
  std::vector<ModulePort> ports;
  std::vector<Cell> cells;
  std::vector<Memory> memories;
  /// All that is drawn on this sheet, whether or not it gave a cell.
  std::vector<PartId> parts;
  std::vector<Scope> scopes{1};

  const Cell &operator[](Value value) const { return cells[value]; }
  Cell &operator[](Value value) { return cells[value]; }
  /// The value of a Constant cell.
  std::optional<uint64_t> constant(Value value) const {
    return cells[value].op == Op::Constant ? std::optional(cells[value].parameter) : std::nullopt;
  }
  /// "alu.adder_1", or empty for scope 0.
  std::string scopePath(uint32_t scope) const;
};

struct Design {
  /// Each module comes after those that it instantiates, so the last is the top.
  std::vector<Module> modules;
  /// Part 0 stands for the design as a whole.
  std::vector<Part> parts{1};
  /// A circuit that is still changing after this many time steps is oscillating.
  unsigned stepLimit = 1000;

  const Module &top() const { return modules.back(); }
  Module &top() { return modules.back(); }
  PartId addPart(Part part) {
    parts.push_back(std::move(part));
    return parts.size() - 1;
  }
};

} // namespace gatec
