#include "backends/verilog/TinyTapeout.h"

#include "backends/Identifiers.h"
#include "backends/verilog/Editor.h"
#include "backends/verilog/Memories.h"
#include "passes/netlist/ResolveValues.h"

namespace gatec::verilog {
namespace {

/// There are three banks: inputs, outputs, and pins that may be either.
constexpr unsigned kBankWidth = 8;

void resetState(Editor &edit, Value value, Cell cell, Value reset) {
  const Value initial = edit.constant(cell.parameter, cell.width);
  MutableArrayRef<Value> in = cell.operands;
  if (cell.op == Op::Register && cell.parameter == 0) {
    in[RegisterPin::Clear] = edit.bitOr({in[RegisterPin::Clear], reset});
  } else if (cell.op == Op::Register) {
    const bool loads = !edit.isZero(in[RegisterPin::Load]);
    in[RegisterPin::Clear] = edit.both(in[RegisterPin::Clear], edit.bitNot(reset));
    in[RegisterPin::Load] = edit.bitOr({in[RegisterPin::Load], reset});
    in.back() = loads ? edit.choose(reset, initial, in.back()) : initial;
  } else {
    in.back() = edit.choose(reset, initial, in.back());
    if (cell.op == Op::Latch)
      in[0] = edit.bitOr({in[0], reset});
  }
  edit.module[value] = std::move(cell);
}

void addReset(Module &module, Value resetLow, ArrayRef<Part> parts) {
  Editor edit(module);
  const Value reset = edit.bitNot(resetLow);
  edit.forEachCell([&](Value value, const Cell &cell) {
    if (holdsValue(cell.op))
      resetState(edit, value, cell, reset);
  });
  const std::vector<MemoryUse> uses = findMemoryUses(module);
  for (unsigned index = 0; index < uses.size(); ++index) {
    const Part &part = parts[module.memories[index].part];
    if (uses[index].isRom())
      continue;
    if (module.memories[index].image)
      fail("preloaded-ram", part.place,
           part.describe() + " starts with contents, and a chip's RAM cannot");
    edit.clearMemory(index, reset);
  }
}

/// The names of the bits on each bank.
struct Pinout {
  std::vector<std::string> inputs, outputs;

  size_t sharedInputs() const { return std::max<size_t>(inputs.size(), kBankWidth) - kBankWidth; }
  size_t sharedOutputs() const { return std::max<size_t>(outputs.size(), kBankWidth) - kBankWidth; }
};

Pinout assignPins(const Design &design) {
  Pinout pins;
  const InterfaceNames names = interfaceNames(design.top());
  for (auto [port, identifier] : llvm::zip(design.top().ports, names.ports))
    for (unsigned bit = 0; bit < port.width && !port.isClock(); ++bit)
      (port.isInput() ? pins.inputs : pins.outputs)
          .push_back(Port{.name = identifier, .width = port.width}.bitName(bit));
  if (pins.sharedInputs() + pins.sharedOutputs() > kBankWidth)
    fail("too-many-pins", design.parts.front().place,
         formatv("the circuit has {0} input and {1} output bits, and Tiny Tapeout has 8 inputs, 8 "
                 "outputs and 8 pins that may be either",
                 pins.inputs.size(), pins.outputs.size()));
  return pins;
}

Module buildWrapper(const Design &design, size_t drawnPorts, const Pinout &pins) {
  const Module &circuit = design.top();
  Module wrapper{"tt_um_" + interfaceNames(circuit).module};
  Editor ops(wrapper);
  auto bank = [&](const char *name) { return Port{.name = name, .width = kBankWidth}; };
  const Value outputs = ops.wire(2 * kBankWidth);
  const Value dedicated = ops.input(bank("ui_in"));
  ops.output(bank("uo_out"), ops.slice(outputs, 0, kBankWidth));
  const Value inputs = ops.concat({dedicated, ops.input(bank("uio_in"))});
  const unsigned firstShared = pins.sharedInputs();
  ops.output(bank("uio_out"), ops.binary(Op::ShiftLeft, ops.slice(outputs, kBankWidth, kBankWidth),
                                         ops.constant(firstShared, kBankWidth)));
  ops.output(bank("uio_oe"),
             ops.constant(lowMask(pins.sharedOutputs()) << firstShared, kBankWidth));
  ops.input({"ena"});
  const Value clock = ops.input({"clk"});
  const Value resetLow = ops.input({"rst_n"});

  const Value placed = ops.instance(design.modules.size() - 1, {}, "circuit");
  SmallVector<Value, 4> arguments, results;
  for (unsigned number = 0, used = 0; number < circuit.ports.size(); ++number) {
    const Port &port = circuit.ports[number];
    if (port.isOutput())
      results.push_back(ops.instanceOutput(placed, number, port.width));
    else if (port.isClock() || number == drawnPorts)
      arguments.push_back(port.isClock() ? clock : resetLow);
    else
      arguments.push_back(ops.slice(inputs, std::exchange(used, used + port.width), port.width));
  }
  wrapper[placed].operands = arguments;
  results.push_back(ops.zeros(1));
  ops.connect(outputs, ops.zeroExtend(ops.concat(results), 2 * kBankWidth));
  return wrapper;
}

/// Only identifiers go in, so nothing needs escaping.
std::string describeProject(const Design &design, const Pinout &pins, double clockHz) {
  const std::string top = interfaceNames(design.top()).module;
  std::string text = formatv(R"(project:
  title: "{0}"
  author: ""
  discord: ""
  description: "{0}, compiled by gatec"
  language: "Verilog"
  clock_hz: {1:f0}
  tiles: "1x1"
  top_module: "{2}"
  source_files:
    - "project.v"

pinout:
)",
                             StringRef(top).drop_front(strlen("tt_um_")), clockHz, top);
  std::vector<std::string> shared;
  for (const std::vector<std::string> *side : {&pins.inputs, &pins.outputs})
    for (size_t index = kBankWidth; index < side->size(); ++index)
      shared.push_back((*side)[index]);
  auto list = [&](const char *bank, ArrayRef<std::string> names) {
    for (unsigned index = 0; index < kBankWidth; ++index)
      text +=
          formatv("  {0}[{1}]: \"{2}\"\n", bank, index, index < names.size() ? names[index] : "");
  };
  list("ui", pins.inputs);
  list("uo", pins.outputs);
  list("uio", shared);
  return text + "\nyaml_version: 6\n";
}

} // namespace

TinyTapeoutProject forTinyTapeout(Design lowered, double clockHz) {
  const Pinout pins = assignPins(lowered);
  const size_t drawnPorts = lowered.top().ports.size();
  const bool clocked =
      llvm::any_of(lowered.top().ports, [](const Port &port) { return port.isClock(); });
  const std::vector<Value> resets = addInputForState(lowered, "rst_n");
  for (auto [module, reset] : llvm::zip(lowered.modules, resets))
    if (reset != kNoValue) {
      addReset(module, reset, lowered.parts);
      shapeMemories(module);
    }
  lowered.modules.push_back(buildWrapper(lowered, drawnPorts, pins));
  std::string info = describeProject(lowered, pins, clocked ? clockHz : 0);
  return {simplify(std::move(lowered), true), std::move(info)};
}

} // namespace gatec::verilog
