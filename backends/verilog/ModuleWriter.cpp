// A module reads: notes, ports, declarations, logic in the order of its flow, then always blocks.

#include "backends/verilog/ModuleWriter.h"

#include "backends/verilog/Delays.h"
#include "backends/verilog/PowerUp.h"
#include "backends/verilog/Settling.h"
#include "passes/netlist/StartingDelays.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>

#include <numeric>

namespace gatec::verilog {
namespace {

/// The numbers of the inputs, then those of the outputs.
std::vector<unsigned> inputsFirst(const Module &module) {
  std::vector<unsigned> numbers(module.ports.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  std::stable_partition(numbers.begin(), numbers.end(),
                        [&](unsigned number) { return module.ports[number].isInput(); });
  return numbers;
}

std::string withInitialValue(const ModuleWriter &writer, Value value) {
  const Cell &cell = writer.module[value];
  return writer.names.cells[value] + " = " + literal(cell.parameter, cell.width);
}

void writePorts(ModuleWriter &writer) {
  const Module &module = writer.module;
  if (module.ports.empty())
    return writer.out.line("module " + writer.interface.module + ";");
  size_t rangeColumns = 0;
  for (const ModulePort &port : module.ports)
    rangeColumns = std::max(rangeColumns, range(port.width).size());
  writer.out.line("module " + writer.interface.module + " (");
  const std::vector<unsigned> numbers = inputsFirst(module);
  for (unsigned number : numbers) {
    const ModulePort &port = module.ports[number];
    const std::string &identifier = writer.interface.ports[number];
    const bool isRegister =
        holdsValue(module[port.value].op) && writer.names.cells[port.value] == identifier;
    std::string bits = range(port.width);
    bits.resize(rangeColumns, ' ');
    writer.out.verbatim((port.isInput() ? "    input  wire "
                         : isRegister   ? "    output reg  "
                                        : "    output wire ") +
                        bits + (isRegister ? withInitialValue(writer, port.value) : identifier) +
                        (number == numbers.back() ? "" : ","));
  }
  writer.out.line(");");
}

bool isDeclaredAhead(const ModuleWriter &writer, Value value) {
  const Form form = writer.layout.forms[value];
  return form == Form::Target || form == Form::Piecewise ||
         (form == Form::Net &&
          (writer.layout.closesLoop[value] || usesHelper(writer.module[value])));
}

void writeDeclarations(ModuleWriter &writer) {
  llvm::MapVector<unsigned, std::vector<std::string>> registers, wires;
  for (Value value : writer.layout.order) {
    const Cell &cell = writer.module[value];
    if (writer.names.isPort[value] || isStartFlag(cell))
      continue;
    if (holdsValue(cell.op))
      registers[cell.width].push_back(withInitialValue(writer, value));
    else if (isDeclaredAhead(writer, value))
      wires[cell.width].push_back(writer.names.cells[value]);
  }
  for (const auto &[width, list] : registers)
    writer.out.line("reg " + range(width) + llvm::join(list, ", ") + ";");
  for (const auto &[width, list] : wires)
    writer.out.line("wire " + range(width) + llvm::join(list, ", ") + ";");
}

void writeStartFlag(ModuleWriter &writer, Value flag) {
  const std::string &name = writer.names.cells[flag];
  LineWriter &out = writer.out;
  out.comment("In simulation, rises once the first values have settled. In hardware it is just 1.");
  out.line("reg " + name + ";");
  if (writer.timed) {
    out.line(formatv("initial #{0} {1} = 1'b1;", kStartPicoseconds, name).str());
    return out.gap();
  }
  // Verilator takes a net that first settles to 1 as rising, and would set the flag before that.
  const bool waits = writer.module[flag].trigger == Trigger::Rising;
  if (waits) {
    out.verbatim("`ifdef VERILATOR_TIMING");
    out.line("initial #1 " + name + " = 1'b1;");
    out.verbatim("`else");
  }
  out.line("/* verilator lint_off INITIALDLY */ initial " + name + " <= 1'b1;");
  if (waits)
    out.verbatim("`endif");
  out.gap();
}

/// A function, and not `always @*`, which some simulators leave at x until an input changes.
/// Returns the call.
std::string writeCaseFunction(ModuleWriter &writer, Value value) {
  const Cell &mux = writer.module[value];
  Expressions &expressions = writer.expressions;
  const std::string function = writer.names.scope.claim("select_" + writer.names.cells[value]);
  expressions.takeNamesRead();
  std::vector<std::string> body{"  case (" + expressions.text(mux.operands[0]) + ")"};
  // A table of constants, as for a display's segments, shows its bits.
  const bool isTable = llvm::all_of(llvm::drop_begin(mux.operands), [&](Value arm) {
    return writer.module.constant(arm).has_value();
  });
  for (const CaseArm &arm : caseArms(mux))
    body.push_back("    " + expressions.caseLabel(mux, arm) + " " + function + " = " +
                   (isTable ? literal(writer.module[arm.value].parameter, mux.width, Radix::Bits)
                            : expressions.assigned(arm.value)) +
                   ";");

  std::vector<std::string> parameters, arguments;
  unsigned lastWidth = 0;
  for (Value read : expressions.takeNamesRead()) {
    const unsigned width = writer.module[read].width;
    const bool continues = std::exchange(lastWidth, width) == width;
    arguments.push_back(writer.names.cells[read]);
    parameters.push_back((continues ? "" : "input " + range(width)) + arguments.back());
  }
  writer.out.gap();
  writer.writeNote(value);
  writer.out.line("function " + range(mux.width) + function + "(" + llvm::join(parameters, ", ") +
                  ");");
  for (const std::string &line : body)
    writer.out.line(line);
  writer.out.line("  endcase");
  writer.out.line("endfunction");
  return function + "(" + llvm::join(arguments, ", ") + ")";
}

void writeNet(ModuleWriter &writer, Value value) {
  const Cell &cell = writer.module[value];
  std::string formula =
      isCase(cell) ? writeCaseFunction(writer, value) : writer.expressions.definition(value);
  const bool declared = writer.names.isPort[value] || isDeclaredAhead(writer, value);
  std::string delay = cell.op == Op::Delay ? "#" + llvm::utostr(cell.parameter) + " " : "";
  if (delayStartsLow(cell)) {
    const std::string late = writer.names.scope.claim(writer.names.cells[value] + "_or_x");
    writer.out.line("wire " + std::exchange(delay, "") + late + " = " + formula + ";");
    formula = late + " === 1'b1";
  }
  writer.out.line((declared ? "assign " : "wire " + range(cell.width)) + delay +
                  writer.names.cells[value] + " = " + formula + ";");
  if (isCase(cell))
    writer.out.gap();
}

void writeHelperInstance(ModuleWriter &writer, Value value) {
  const Cell &cell = writer.module[value];
  const std::string &name = writer.names.cells[value];
  std::string module = isFilter(cell) ? writer.helpers.filter : writer.helpers.delay;
  if (!isFilter(cell))
    module += formatv(" #({0}, {1})", unsigned{cell.width}, cell.parameter);
  else if (cell.width > 1)
    module += formatv(" #({0})", unsigned{cell.width});
  const std::string instance = writer.names.scope.claim(isFilter(cell) ? "filter" : "delay");
  writer.out.line(module + " " + instance + " (.in(" + writer.expressions.text(cell.operands[0]) +
                  "), .out(" + name + "));");
}

void writeFloatingBits(ModuleWriter &writer, Value value) {
  const Cell &cell = writer.module[value];
  const std::string &name = writer.names.cells[value];
  const std::string index = writer.names.scope.claim("i");
  auto bitOf = [&](Value word) { return writer.expressions.text(word) + "[" + index + "]"; };
  writer.out.line("genvar " + index + ";");
  writer.out.line(formatv("generate for ({0} = 0; {0} < {1}; {0} = {0} + 1) begin : {2}", index,
                          unsigned{cell.width}, writer.names.scope.claim(name + "_bits"))
                      .str());
  writer.out.line("  assign " + name + "[" + index + "] = " + bitOf(cell.operands[0]) + " ? " +
                  bitOf(cell.operands[1]) + " : 1'bz;");
  writer.out.line("end endgenerate");
}

void writePieces(ModuleWriter &writer, Value whole) {
  unsigned low = 0;
  for (Value piece : writer.module[whole].operands) {
    const unsigned width = writer.module[piece].width;
    if (writer.layout.forms[piece] != Form::Piece)
      writer.out.line("assign " + sliceText(writer.names.cells[whole], low, width) + " = " +
                      writer.expressions.assigned(piece) + ";");
    low += width;
  }
}

void writeUnpacked(ModuleWriter &writer, Value value) {
  ArrayRef<Value> slices = writer.layout.readers[value];
  const bool highFirst = writer.module[slices[0]].parameter > 0;
  writer.out.line("assign {" + writer.names.cells[slices[!highFirst]] + ", " +
                  writer.names.cells[slices[highFirst]] +
                  "} = " + writer.expressions.definition(value) + ";");
}

void writeInstance(ModuleWriter &writer, Value value) {
  const Cell &instance = writer.module[value];
  const Module &child = writer.design.modules[instance.parameter];
  const InterfaceNames &interface = writer.interfaces[instance.parameter];
  std::vector<std::string> nets(child.ports.size()), connections;
  for (Value output : writer.layout.readers[value])
    nets[writer.module[output].parameter] = writer.names.cells[output];
  for (unsigned number : inputsFirst(child)) {
    if (connections.size() < instance.operands.size())
      nets[number] = writer.expressions.text(instance.operands[connections.size()]);
    connections.push_back("." + interface.ports[number] + "(" + nets[number] + ")");
  }
  writer.out.line(interface.module + " " + writer.names.cells[value] + " (" +
                  llvm::join(connections, ", ") + ");");
}

void writeLogic(ModuleWriter &writer) {
  for (Value value : writer.layout.order) {
    const Op op = writer.module[value].op;
    const Form form = writer.layout.forms[value];
    if (form != Form::Inline && !holdsValue(op) && !isCase(writer.module[value]))
      writer.writeNote(value);
    if (op == Op::Instance)
      writeInstance(writer, value);
    else if (usesHelper(writer.module[value]))
      writeHelperInstance(writer, value);
    else if (floatsBitByBit(writer.module, writer.module[value]))
      writeFloatingBits(writer, value);
    else if (form == Form::Piecewise)
      writePieces(writer, value);
    else if (form == Form::Unpacked)
      writeUnpacked(writer, value);
    else if (form == Form::Net && op != Op::Input && !holdsValue(op))
      writeNet(writer, value);
  }
  for (auto [port, identifier] : llvm::zip(writer.module.ports, writer.interface.ports)) {
    if (writer.names.cells[port.value] == identifier)
      continue;
    if (writer.layout.isInline(port.value))
      writer.writeNote(port.value);
    writer.out.line("assign " + identifier + " = " + writer.expressions.assigned(port.value) + ";");
  }
}

void writeModule(ModuleWriter &writer) {
  LineWriter &out = writer.out;
  out.comment(writer.notes.heading);
  writePorts(writer);
  out.indent = 2;
  for (Value value : writer.layout.order)
    if (isStartFlag(writer.module[value]))
      writeStartFlag(writer, value);
  writeDeclarations(writer);
  declareMemories(writer);
  out.gap();
  writeLogic(writer);
  writeAlwaysBlocks(writer);
  out.indent = 0;
  out.line("endmodule");
  out.gap();
}

} // namespace

void ModuleWriter::writeNote(Value statement) {
  if (const auto note = notes.beside.extract(statement)) {
    out.gap();
    out.comment(note.mapped());
  }
}

void writeModules(const Design &design, raw_ostream &stream) {
  const std::vector<InterfaceNames> interfaces = nameInterfaces(design);
  const HelperModules helpers(interfaces);
  const bool timed = hasDelays(design);
  writePreamble(design, helpers, stream);
  LineWriter out(stream);
  for (unsigned index = 0; index < design.modules.size(); ++index) {
    ModuleWriter writer(design, index, interfaces, helpers, out);
    writer.timed = timed;
    writeModule(writer);
  }
  writeClosing(design, stream);
}

} // namespace gatec::verilog
