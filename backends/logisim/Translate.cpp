#include "backends/logisim/Translate.h"

#include "backends/logisim/StateParts.h"
#include "passes/netlist/CellOrder.h"
#include "passes/netlist/ResolveValues.h"
#include "passes/netlist/SplitLoops.h"

#include <llvm/Support/MathExtras.h>

namespace gatec::circ {
namespace {

class ModuleTranslator {
public:
  ModuleTranslator(const Design &design, const Module &module)
      : design(design), module(module), isTop(&module == &design.top()), readers(module),
        words(module.cells.size()), isShown(module.cells.size()), memories(module.memories.size()) {
    for (const ModulePort &port : module.ports)
      isShown[port.value] = true;
  }

  Diagram run() {
    for (const ModulePort &port : module.ports)
      if (port.isInput())
        addInput(port);
    const CellOrder order = orderCells(module, [](Op) { return false; });
    for (const Value head : order.loopHeads)
      words[head] = drafter.newWord(module[head].width);
    for (const Value value : order.cells)
      if (module[value].op != Op::Input && !isPartOfInverter(value))
        define(value, draft(value));
    for (auto [memory, use] : llvm::zip(module.memories, memories))
      draftMemory(drafter, memory, use, design.parts[memory.part]);
    for (unsigned number = 0; number < module.ports.size(); ++number)
      if (module.ports[number].isOutput() && (!isTop || module.ports[number].rail == Rail::Data))
        addOutput(module.ports[number],
                  isTop ? withRails(number) : words[module.ports[number].value]);
    return drafter.finish(module.name);
  }

private:
  void define(Value value, const Bits &word) {
    if (words[value].empty())
      words[value] = word;
    else
      drafter.resolve(words[value], word);
    drafter.name(word, module[value].name);
  }

  /// Lamps and buttons stay what they are on the top sheet. All else is a pin.
  Element partFor(const Port &port, unsigned low, unsigned width) const {
    const std::string label =
        width == port.width ? port.name : formatv("{0}[{1}:{2}]", port.name, low + width - 1, low);
    if (isTop && port.kind == "led" && port.width == 1)
      return {"I/O", "LED", {{"label", label}, {"labelloc", "east"}}};
    if (isTop && port.kind == "hex-digit" && port.width == 4)
      return {"I/O", "Hex Digit Display"};
    if (isTop && port.kind == "button" && port.width == 1 && port.rest == Word{})
      return {"I/O", "Button", {{"label", label}, {"labelloc", "west"}}};
    Element pin = makePin(label, width, port.isOutput());
    if (port.isInput())
      pin.settings.emplace_back("tristate", "false");
    return pin;
  }

  void addInput(const ModulePort &port) {
    words[port.value] = byWires(port.width, [&](unsigned low, unsigned width) {
      Bits word = drafter.newWord(width);
      drafter.add(isTop && port.isClock() ? Element{"Wiring", "Clock"} : partFor(port, low, width),
                  {}, {{"", word}});
      return word;
    });
  }

  void addOutput(const Port &port, const Bits &word) {
    for (unsigned low = 0; low < port.width; low += kWidest) {
      const Bits part = sliceBits(word, low);
      drafter.add(partFor(port, low, part.size()), {{"", part}});
    }
  }

  /// Puts x and E back into an output of the top module.
  Bits withRails(unsigned number) {
    const Bits *rails[3] = {&words[module.ports[number].value]};
    for (const ModulePort &port : module.ports)
      if (port.rail != Rail::Data && port.owner == number)
        rails[static_cast<int>(port.rail)] = &words[port.value];
    Bits word = *rails[0];
    if (rails[1] && (!rails[2] || *rails[1] != *rails[2])) {
      // An inverter with no input gives E, which an AND gate can hide.
      const Bits error = byWires(word.size(), [&](unsigned /*low*/, unsigned width) {
        return drafter.addPart({"Gates", "NOT Gate", {{"label", "E"}}}, width, {});
      });
      word = drafter.gate("XOR", {word, drafter.gate("AND", {*rails[1], error})});
    }
    return rails[2] ? floatWhere(word, *rails[2]) : word;
  }

  Bits floatWhere(const Bits &word, const Bits &mask) {
    Bits result;
    while (result.size() < word.size()) {
      const unsigned low = result.size();
      unsigned width = 1;
      while (low + width < word.size() && width < kWidest && mask[low + width] == mask[low])
        ++width;
      Bits run = sliceBits(word, low, width);
      if (mask[low] != Bit{})
        run = drafter.addPart({"Gates", "Controlled Buffer"}, width,
                              {{"input", run}, {"control", drafter.invert({mask[low]})}});
      llvm::append_range(result, run);
    }
    return result;
  }

  /// A gate that only an inverter reads is drawn with it, as one NAND, NOR or XNOR gate.
  bool isPartOfInverter(Value value) const {
    const ArrayRef<Value> users = readers.of(value);
    return isGate(module[value].op) && module[value].op != Op::Not && users.size() == 1 &&
           module[users[0]].op == Op::Not && !isShown[value] && module[value].name.empty() &&
           words[value].empty();
  }

  std::vector<Bits> operandsOf(const Cell &cell) const {
    std::vector<Bits> in;
    for (const Value operand : cell.operands)
      in.push_back(words[operand]);
    return in;
  }

  Bits draft(Value value) {
    const Cell &cell = module[value];
    const std::vector<Bits> in = operandsOf(cell);
    switch (cell.op) {
    case Op::Constant: return constantBits(cell.parameter, cell.width);
    case Op::Wire: return in[0];
    case Op::Slice: return sliceBits(in[0], cell.parameter, cell.width);
    case Op::Concat:
    case Op::SignExtend: return concatenate(in, cell.width);
    case Op::Not:
      return isPartOfInverter(cell.operands[0]) ? draftGate(module[cell.operands[0]], true)
                                                : drafter.invert(in[0]);
    case Op::And:
    case Op::Or:
    case Op::Xor: return draftGate(cell, false);
    case Op::Mux: return drafter.mux(in[0], ArrayRef<Bits>(in).drop_front());
    case Op::Add:
    case Op::Sub: return draftSum(cell.op == Op::Sub, in[0], in[1]);
    case Op::Equal: return drafter.compare("equal", in[0], in[1]);
    case Op::Less:
    case Op::SignedLess: return drafter.compare("less", in[0], in[1], cell.op == Op::SignedLess);
    case Op::Mul:
    case Op::MulHigh:
    case Op::Div:
    case Op::Rem: return draftProduct(cell, in[0], in[1]);
    case Op::ShiftLeft:
    case Op::ShiftRight:
    case Op::SignedShiftRight: return draftShift(cell.op, in[0], in[1]);
    case Op::Register: return draftRegister(drafter, cell, in);
    case Op::Latch: return draftLatch(drafter, cell, in);
    case Op::MemoryRead:
      memories[cell.parameter].reads.push_back({in[0], drafter.newWord(cell.width)});
      return memories[cell.parameter].reads.back().data;
    case Op::MemoryWrite: memories[cell.parameter].writes.push_back({cell.trigger, in}); return {};
    case Op::MemoryClear: memories[cell.parameter].clears.push_back(in[0]); return {};
    case Op::Instance: draftInstance(value, in); return {};
    case Op::InstanceOutput: return outputOf(cell.operands[0], cell.parameter);
    default:
      refusePart(design.parts[cell.part], "acts on changes in a way that no part of 2.7.1 does");
    }
  }

  /// Copies of the top bit fill any width that is left.
  static Bits concatenate(ArrayRef<Bits> in, unsigned width) {
    Bits word;
    for (const Bits &part : in)
      llvm::append_range(word, part);
    word.resize(width, word.back());
    return word;
  }

  Bits draftGate(const Cell &cell, bool inverts) {
    const char *kinds[][2] = {{"AND", "NAND"}, {"OR", "NOR"}, {"XOR", "XNOR"}};
    return drafter.gate(kinds[static_cast<int>(cell.op) - static_cast<int>(Op::And)][inverts],
                        operandsOf(cell));
  }

  Bits draftSum(bool subtracts, const Bits &a, const Bits &b) {
    const std::string carryName = subtracts ? "borrow" : "carry";
    Bits carry;
    return byWires(a.size(), [&](unsigned low, unsigned width) {
      std::vector<Drafter::Attachment> inputs{{"A", sliceBits(a, low)}, {"B", sliceBits(b, low)}};
      if (low)
        inputs.push_back({carryName + " in", carry});
      Bits sum = drafter.newWord(width);
      carry = drafter.newWord(1);
      drafter.add(
          {"Arithmetic", subtracts ? "Subtractor" : "Adder", {{"width", std::to_string(width)}}},
          inputs, {{subtracts ? "difference" : "sum", sum}, {carryName + " out", carry}});
      return sum;
    });
  }

  Bits draftProduct(const Cell &cell, const Bits &a, const Bits &b) {
    // At full width, Logisim takes the operands as signed, which only the low product survives.
    if (cell.width > (cell.op == Op::Mul ? kWidest : kWidest - 1))
      refusePart(design.parts[cell.part],
                 formatv("multiplies or divides {0} bits, which Logisim 2.7.1 cannot", a.size()));
    if (cell.op == Op::Mul || cell.op == Op::MulHigh)
      return drafter.addPart({"Arithmetic", "Multiplier"}, cell.width, {{"A", a}, {"B", b}},
                             cell.op == Op::Mul ? "product" : "carry out");
    const Bits result =
        drafter.addPart({"Arithmetic", "Divider"}, cell.width, {{"dividend", a}, {"divisor", b}},
                        cell.op == Op::Div ? "quotient" : "remainder");
    return drafter.mux(drafter.compare("equal", b, constantBits(0, cell.width)),
                       {result, cell.op == Op::Div ? constantBits(~uint64_t{0}, cell.width) : a});
  }

  Bits draftShift(Op op, Bits word, Bits distance) {
    const unsigned width = word.size();
    const unsigned stages = std::max(1U, llvm::Log2_32_Ceil(width));
    const Bits fill(width, op == Op::SignedShiftRight ? word.back() : Bit{});
    const Bits excess = distance.size() > stages ? sliceBits(distance, stages, 64) : Bits{};
    distance.resize(stages);
    if (width <= kWidest) {
      const char *kind = op == Op::ShiftLeft ? "ll" : op == Op::ShiftRight ? "lr" : "ar";
      word = drafter.addPart({"Arithmetic", "Shifter", {{"shift", kind}}}, width,
                             {{"input", word}, {"distance", distance}});
    } else {
      for (unsigned stage = 0; stage < stages; ++stage) {
        const Bits padded = concatenate({fill, word, fill}, 3 * width);
        const unsigned low = op == Op::ShiftLeft ? width - (1 << stage) : width + (1 << stage);
        word = drafter.mux({distance[stage]}, {word, sliceBits(padded, low, width)});
      }
    }
    if (excess == Bits(excess.size()))
      return word;
    return drafter.mux(drafter.compare("equal", excess, Bits(excess.size())), {fill, word});
  }

  const Bits &outputOf(Value instance, unsigned port) {
    Bits &word = instanceOutputs[{instance, port}];
    if (word.empty())
      word = drafter.newWord(design.modules[module[instance].parameter].ports[port].width);
    return word;
  }

  /// Pins are numbered as run() adds them: all inputs, then all outputs.
  void draftInstance(Value value, ArrayRef<Bits> in) {
    const Module &child = design.modules[module[value].parameter];
    std::vector<Drafter::Attachment> inputs;
    std::vector<Drafter::Attachment> outputs;
    auto attach = [&](std::vector<Drafter::Attachment> &side, const Bits &word) {
      for (unsigned low = 0; low < word.size(); low += kWidest)
        side.push_back({std::to_string(inputs.size() + outputs.size()), sliceBits(word, low)});
    };
    for (const Bits &word : in)
      attach(inputs, word);
    for (unsigned port = 0; port < child.ports.size(); ++port)
      if (child.ports[port].isOutput())
        attach(outputs, outputOf(value, port));
    drafter.add({"", child.name, {{"label", module[value].name}}}, inputs, outputs);
  }

  const Design &design;
  const Module &module;
  const bool isTop;
  const Readers readers;
  Drafter drafter;
  std::vector<Bits> words;
  std::vector<bool> isShown;
  std::vector<MemoryUse> memories;
  std::map<std::pair<Value, unsigned>, Bits> instanceOutputs;
};

} // namespace

DiagramSet translate(Design design) {
  design = splitLoops(resolveValues(std::move(design), {.strictEdges = false}));
  DiagramSet diagrams{.options = {{"simlimit", std::to_string(design.stepLimit)}}};
  for (const Module &module : design.modules)
    diagrams.sheets.push_back(ModuleTranslator(design, module).run());
  return diagrams;
}

} // namespace gatec::circ
