#include "backends/verilog/Memories.h"
#include "backends/verilog/ModuleWriter.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::verilog {
namespace {

/// Synthesis tools unroll a loop, which past this many words takes them minutes.
constexpr uint64_t kMaxUnrolledWords = 1024;
/// Verilator's limit, beyond which other tools run out of memory as well.
constexpr unsigned kMaxArrayAddressWidth = 27;

/// As many to a line as fit.
void writeStatements(LineWriter &out, StringRef margin, ArrayRef<std::string> statements) {
  std::string line;
  for (const std::string &statement : statements) {
    if (!line.empty() && out.indent + line.size() + 2 + statement.size() > kColumns)
      out.line(std::exchange(line, ""));
    line += (line.empty() ? margin.str() : "  ") + statement;
  }
  if (!line.empty())
    out.line(line);
}

void writeCaseRom(ModuleWriter &writer, const Memory &memory, const std::string &name) {
  constexpr size_t kMaxWordsOneToALine = 32;
  LineWriter &out = writer.out;
  std::vector<std::string> arms;
  for (const auto &[address, word] : *memory.image)
    arms.push_back(literal(address, memory.addressWidth) + ": " + name + " = " +
                   literal(word, memory.dataWidth, Radix::Bits) + ";");
  const std::string address = name == "address" ? "index" : "address";
  out.line("function " + range(memory.dataWidth) + name + "(input " + range(memory.addressWidth) +
           address + ");");
  out.line("  case (" + address + ")");
  if (arms.size() > kMaxWordsOneToALine)
    writeStatements(out, "    ", arms);
  else
    for (const std::string &arm : arms)
      out.line("    " + arm);
  if (arms.size() <= lowMask(memory.addressWidth))
    out.line("    default: " + name + " = " + literal(0, memory.dataWidth, Radix::Bits) + ";");
  out.line("  endcase");
  out.line("endfunction");
}

void writeZeroLoop(ModuleWriter &writer, const Memory &memory, const std::string &name,
                   bool needsZeros) {
  const uint64_t words = uint64_t{1} << memory.addressWidth;
  const std::string index = writer.names.scope.claim("i");
  const bool simulationOnly = words > kMaxUnrolledWords && !needsZeros;
  LineWriter &out = writer.out;
  out.line("integer " + index + ";");
  out.line("initial begin");
  if (simulationOnly)
    out.verbatim("`ifndef SYNTHESIS  // block RAM starts as zeros by itself");
  out.line(formatv("  for ({0} = 0; {0} < {1}; {0} = {0} + 1) {2}[{0}] = {3};", index, words, name,
                   literal(0, memory.dataWidth))
               .str());
  if (simulationOnly)
    out.verbatim("`endif");
}

void writeContents(ModuleWriter &writer, const Memory &memory, const std::string &name,
                   bool needsZeros) {
  std::vector<std::string> words;
  if (memory.image)
    for (const auto &[address, word] : *memory.image)
      words.push_back(name + "[" + llvm::utostr(address) +
                      "] = " + literal(word, memory.dataWidth, Radix::Bits) + ";");
  if (words.size() <= lowMask(memory.addressWidth))
    writeZeroLoop(writer, memory, name, needsZeros);
  else
    writer.out.line("initial begin");
  writeStatements(writer.out, "  ", words);
  writer.out.line("end");
}

void declareArray(ModuleWriter &writer, unsigned index, const MemoryUse &use) {
  const Memory &memory = writer.module.memories[index];
  const std::string &name = writer.names.memories[index];
  if (const Part &part = writer.design.parts[memory.part];
      memory.addressWidth > kMaxArrayAddressWidth)
    fail("too-large", part.place,
         formatv("{0} has {1} address bits, and Verilog tools take at most {2}", part.describe(),
                 memory.addressWidth, kMaxArrayAddressWidth));
  const std::string last = llvm::utostr(lowMask(memory.addressWidth));
  // Only a memory of single bits is ever cleared, and as a vector that takes one statement.
  if (use.clears.empty())
    writer.out.line("reg " + range(memory.dataWidth) + name + " [0:" + last + "];");
  else
    writer.out.line("reg [" + last + ":0] " + name + (memory.image ? ";" : " = 0;"));
  if (use.clears.empty() || memory.image)
    writeContents(writer, memory, name, use.isRom() || !use.clears.empty());
}

} // namespace

void declareMemories(ModuleWriter &writer) {
  const std::vector<MemoryUse> uses = findMemoryUses(writer.module);
  for (unsigned index = 0; index < uses.size(); ++index) {
    if (uses[index].isRom() && uses[index].reads.empty())
      continue;
    writer.out.gap();
    const Memory &memory = writer.module.memories[index];
    if (isCaseRom(memory, uses[index])) {
      writeCaseRom(writer, memory, writer.names.memories[index]);
      writer.expressions.markFunction(index);
    } else {
      declareArray(writer, index, uses[index]);
    }
  }
}

} // namespace gatec::verilog
