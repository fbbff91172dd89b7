#include "backends/verilog/Names.h"

#include "backends/verilog/Editor.h"
#include "backends/verilog/Settling.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace gatec::verilog {
namespace {

constexpr size_t kMaxFormulaName = 24;

StringRef operatorWord(Op op) {
  switch (op) {
  case Op::And: return "and";
  case Op::Or: return "or";
  case Op::Xor: return "xor";
  case Op::Add: return "plus";
  case Op::Sub: return "minus";
  case Op::Mul: return "times";
  case Op::Equal: return "is";
  case Op::Less:
  case Op::SignedLess: return "below";
  default: return "";
  }
}

StringRef resultWord(const Cell &cell) {
  switch (cell.op) {
  case Op::Concat: return "bus";
  case Op::Slice: return "bits";
  case Op::SignExtend: return "extended";
  case Op::Not: return "inverted";
  case Op::Add: return "sum";
  case Op::Sub: return "difference";
  case Op::Mul: return "product";
  case Op::Div: return "quotient";
  case Op::Rem: return "remainder";
  case Op::SignedLess: return "less";
  case Op::Register: return cell.width == 1 ? "q" : "reg";
  case Op::Delay: return isFilter(cell) ? "settled" : "delayed";
  default: return isShift(cell.op) ? "shifted" : opName(cell.op);
  }
}

class Namer {
public:
  Namer(const Design &design, unsigned index, const Layout &layout,
        ArrayRef<InterfaceNames> interfaces)
      : design(design), module(design.modules[index]), layout(layout), interfaces(interfaces),
        own(interfaces[index]), meaningful(module.cells.size()) {
    names.cells.resize(module.cells.size());
    names.isPort.resize(module.cells.size());
  }

  Names run() {
    namePorts();
    nameLabelled();
    nameMemories();
    nameInstances();
    numberAlike([](const Cell &cell) { return holdsValue(cell.op); });
    nameInstanceOutputs();
    for (Value value : layout.order)
      describe(value, wantsName(value) ? descriptiveName(value) : "");
    numberAlike([](const Cell &) { return true; });
    for (Value value : layout.order)
      if (layout.forms[value] == Form::Piecewise)
        namePieces(value);
    return std::move(names);
  }

private:
  bool wantsName(Value value) const {
    const Form form = layout.forms[value];
    return names.cells[value].empty() &&
           (form == Form::Net || form == Form::Piecewise || form == Form::Target);
  }

  void describe(Value value, StringRef name) {
    if (name.empty() || !wantsName(value))
      return;
    names.cells[value] = names.scope.claim(name);
    meaningful[value] = true;
  }

  void namePorts() {
    names.scope.reserve(own.module);
    for (const Direction direction : {Direction::Input, Direction::Output})
      for (auto [port, identifier] : llvm::zip(module.ports, own.ports)) {
        names.scope.reserve(identifier);
        const std::string &label = module[port.value].name;
        const bool fits = port.isInput() || label.empty() ||
                          StringRef(legalIdentifier(label)).equals_insensitive(identifier);
        if (port.direction == direction && fits && wantsName(port.value)) {
          names.cells[port.value] = identifier;
          names.isPort[port.value] = meaningful[port.value] = true;
        }
      }
  }

  void nameLabelled() {
    std::vector<Value> labelled;
    std::vector<StringRef> labels;
    for (Value value : layout.order)
      if (!module[value].name.empty() && (wantsName(value) || module[value].op == Op::Instance)) {
        labelled.push_back(value);
        labels.emplace_back(module[value].name);
      }
    for (auto [value, name] : llvm::zip(labelled, names.scope.claimAll(labels, "net"))) {
      names.cells[value] = name;
      meaningful[value] = true;
    }
  }

  void nameMemories() {
    std::vector<bool> written(module.memories.size());
    for (const Cell &cell : module.cells)
      if (cell.op == Op::MemoryWrite)
        written[cell.parameter] = true;
    for (size_t index = 0; index < module.memories.size(); ++index)
      names.memories.push_back(
          names.scope.claim(module.memories[index].name, written[index] ? "ram" : "rom"));
  }

  void nameInstances() {
    llvm::DenseMap<uint64_t, unsigned> numbered;
    for (Value value : layout.order)
      if (module[value].op == Op::Instance)
        ++copies[module[value].parameter];
    for (Value value : layout.order) {
      if (module[value].op != Op::Instance || !names.cells[value].empty())
        continue;
      const uint64_t child = module[value].parameter;
      const std::string stem = StringRef(interfaces[child].module).lower();
      const bool plain = copies[child] == 1 && stem != interfaces[child].module;
      copyNumbers[value] = plain ? 0 : ++numbered[child];
      names.cells[value] =
          names.scope.claim(plain ? stem : stem + "_" + llvm::utostr(numbered[child]));
    }
  }

  /// `RegWrite` says enough alone; `Q` and `out` need to say whose they are.
  bool saysEnough(StringRef port) const {
    const StringRef stem = port.rtrim("_0123456789");
    return port.size() > 1 && !stem.equals_insensitive("in") && !stem.equals_insensitive("out") &&
           !names.scope.isTaken(port);
  }

  StringRef portOf(const Cell &output) const {
    return interfaces[module[output.operands[0]].parameter].ports[output.parameter];
  }

  void nameInstanceOutputs() {
    llvm::StringMap<unsigned> counts;
    for (Value value : layout.order)
      if (module[value].op == Op::InstanceOutput)
        ++counts[portOf(module[value])];
    for (Value value : layout.order)
      if (const Cell &cell = module[value]; cell.op == Op::InstanceOutput)
        describe(value, instanceOutputName(cell, counts[portOf(cell)]));
  }

  /// `count` nets of this module come from ports of that name.
  std::string instanceOutputName(const Cell &cell, unsigned count) const {
    const StringRef port = portOf(cell);
    const unsigned copyCount = copies.lookup(module[cell.operands[0]].parameter);
    const unsigned number = copyNumbers.lookup(cell.operands[0]);
    if (saysEnough(port) && count == 1 && copyCount == 1)
      return port.str();
    if (port.size() > 3 && saysEnough(port) && number > 0 && copyCount >= count &&
        !llvm::isDigit(port.back()))
      return port.str() + "_" + llvm::utostr(number);
    const StringRef instance = names.cells[cell.operands[0]];
    return (instance.drop_back(number == 1 && copyCount == 1 ? 2 : 0) + "_" + port).str();
  }

  /// "W_bus_3", for a bit of a bus that has a label.
  std::string nameInBus(Value value) const {
    for (Value reader : layout.readers[value]) {
      const Cell &bus = module[reader];
      if (bus.op == Op::Concat && meaningful[reader] && bus.operands.size() == bus.width)
        return formatv("{0}_{1}", names.cells[reader],
                       llvm::find(bus.operands, value) - bus.operands.begin());
    }
    return "";
  }

  std::string descriptiveName(Value value) const {
    const Cell &cell = module[value];
    if (layout.forms[value] == Form::Target)
      return unpackedName(cell);
    if (cell.op == Op::MemoryRead)
      return names.memories[cell.parameter] + "_data";
    if (std::string bit = nameInBus(value); !bit.empty())
      return bit;
    std::string role = roleName(value);
    if (!role.empty() && layout.readers[value].size() == 1)
      return role;
    std::string formula = formulaName(value, 2);
    return formula.empty() || formula.size() > kMaxFormulaName ? role : formula;
  }

  std::string unpackedName(const Cell &slice) const {
    const Cell &whole = module[slice.operands[0]];
    if (slice.parameter == 0)
      return resultWord(whole).str();
    if (slice.width > 1)
      return resultWord(whole).str() + "_high";
    return whole.op == Op::Sub ? "borrow" : "carry";
  }

  /// "a_xor_b", "op_is_3" or "not_a0", where the operands have names worth repeating.
  std::string formulaName(Value value, unsigned depth) const {
    const Cell &cell = module[value];
    if (meaningful[value] && depth < 2)
      return names.cells[value];
    if (cell.op == Op::Constant)
      return llvm::utostr(cell.parameter);
    if (depth == 0 || (depth < 2 && !layout.isInline(value)) || cell.operands.size() > 2)
      return "";
    SmallVector<std::string, 2> words;
    for (Value operand : cell.operands)
      if (words.push_back(formulaName(operand, depth - 1)); words.back().empty())
        return "";
    if (cell.op == Op::Not)
      return StringRef(words[0]).startswith("not_") ? words[0].substr(4) : "not_" + words[0];
    if (cell.op == Op::Slice && cell.width == 1)
      return words[0] + llvm::utostr(cell.parameter);
    if (cell.op == Op::SignExtend ||
        (cell.op == Op::Concat && module.constant(cell.operands[1]) == 0U))
      return depth == 2 ? words[0] + "_extended" : words[0];
    if (cell.op == Op::Delay)
      return words[0] + "_" + resultWord(cell).str();
    const StringRef word = operatorWord(cell.op);
    return word.empty() || depth < 2 ? "" : llvm::join(words, ("_" + word + "_").str());
  }

  /// "count_next", "alu_b" or "ram_address".
  std::string roleName(Value value) const {
    for (Value reader : layout.readers[value]) {
      const Cell &cell = module[reader];
      const size_t pin = llvm::find(cell.operands, value) - cell.operands.begin();
      const std::string &owner = names.cells[reader];
      if (cell.op == Op::Register)
        return owner + std::array{"_clk", "_enable", "_next", "_clear", "_set", "_load"}[pin];
      if (cell.op == Op::Latch)
        return owner + std::array{"_enable", "_data"}[pin];
      if (cell.op == Op::MemoryWrite)
        return names.memories[cell.parameter] +
               std::array{"_clk", "_write", "_address", "_input", "_mask"}[pin];
      if (usesMemory(cell.op))
        return names.memories[cell.parameter] + (cell.op == Op::MemoryRead ? "_address" : "_clear");
      if (cell.op == Op::Instance)
        return argumentName(reader, pin);
      if (cell.op == Op::Mux && pin == 0 && module[value].op == Op::Concat)
        return "select";
    }
    return "";
  }

  /// "alu_b", or "sum_undefined" for a rail that goes with the net `sum`.
  std::string argumentName(Value instance, size_t position) const {
    const unsigned child = module[instance].parameter;
    const std::vector<ModulePort> &ports = design.modules[child].ports;
    size_t number = 0;
    while (!ports[number].isInput() || position-- > 0)
      ++number;
    if (const ModulePort &port = ports[number]; port.rail != Rail::Data) {
      const Value data =
          module[instance].operands[argumentPosition(design.modules[child], port.owner)];
      if (meaningful[data])
        return names.cells[data] + (port.rail == Rail::Undefined ? "_undefined" : "_floating");
    }
    return names.cells[instance] + "_" + interfaces[child].ports[number];
  }

  std::string stem(const Cell &cell) const {
    if (cell.op == Op::Register && design.parts[cell.part].kind == "Counter")
      return "count";
    const bool namedForGate = cell.op == Op::Not && isGate(module[cell.operands[0]].op);
    if (namedForGate && layout.isInline(cell.operands[0]))
      return module[cell.operands[0]].op == Op::Xor
                 ? "xnor"
                 : "n" + opName(module[cell.operands[0]].op).str();
    return resultWord(cell).str();
  }

  /// "sum" if there is one, and "sum_1", "sum_2" if there are more.
  void numberAlike(function_ref<bool(const Cell &)> chosen) {
    llvm::StringMap<std::pair<unsigned, unsigned>> counts;
    for (Value value : layout.order)
      if (wantsName(value) && chosen(module[value]))
        ++counts[stem(module[value])].first;
    for (Value value : layout.order) {
      if (!wantsName(value) || !chosen(module[value]))
        continue;
      std::string name = stem(module[value]);
      auto &[total, last] = counts[name];
      if (total > 1 || isReservedWord(name))
        name += "_" + llvm::utostr(++last);
      names.cells[value] = names.scope.claim(name);
      meaningful[value] = holdsValue(module[value].op);
    }
  }

  void namePieces(Value whole) {
    unsigned low = 0;
    for (Value piece : module[whole].operands) {
      if (layout.forms[piece] == Form::Piece)
        names.cells[piece] = sliceText(names.cells[whole], low, module[piece].width);
      low += module[piece].width;
    }
  }

  const Design &design;
  const Module &module;
  const Layout &layout;
  ArrayRef<InterfaceNames> interfaces;
  const InterfaceNames &own;
  Names names;
  /// By cell: whether its name says more than its operation does.
  std::vector<bool> meaningful;
  /// How often each module is placed, and which copy an instance with no label is.
  llvm::DenseMap<uint64_t, unsigned> copies, copyNumbers;
};

/// The circuit in a library file is mostly called "main", and then the file's name says more.
StringRef circuitName(const Design &design, const Module &module) {
  if (&module == &design.top() || module.parts.empty())
    return module.name;
  const Place &place = design.parts[module.parts.front()].place;
  const bool isLibraryMain = place.sheet == "main" && place.file != design.parts.front().place.file;
  return isLibraryMain ? llvm::sys::path::stem(place.file) : StringRef(module.name);
}

} // namespace

std::vector<InterfaceNames> nameInterfaces(const Design &design) {
  std::vector<InterfaceNames> interfaces;
  for (const Module &module : design.modules) {
    SmallVector<StringRef> ports;
    for (const Port &port : module.ports)
      ports.emplace_back(port.name);
    interfaces.push_back(interfaceNames(circuitName(design, module), ports));
  }
  IdentifierScope modules;
  for (InterfaceNames &names : llvm::reverse(interfaces))
    if (!modules.reserve(names.module))
      names.module = modules.claim(names.module);
  return interfaces;
}

Names nameCells(const Design &design, unsigned moduleIndex, const Layout &layout,
                ArrayRef<InterfaceNames> interfaces) {
  return Namer(design, moduleIndex, layout, interfaces).run();
}

std::string sliceText(StringRef name, unsigned low, unsigned width) {
  const std::string high = width > 1 ? llvm::utostr(low + width - 1) + ":" : "";
  return name.str() + "[" + high + llvm::utostr(low) + "]";
}

} // namespace gatec::verilog
