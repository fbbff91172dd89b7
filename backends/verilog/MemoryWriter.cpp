#include "backends/verilog/Memories.h"
#include "backends/verilog/ModuleWriter.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::verilog {
namespace {

/// Synthesis tools unroll a loop, which for a larger RAM takes them minutes.
constexpr unsigned kMaxUnrolledAddressWidth = 10;
/// Yosys reads an initial block in a time that grows with the square of the words that it sets.
constexpr uint64_t kPageWords = 256;
/// A simulator takes seconds to fill a larger RAM with zeros.
constexpr unsigned kMaxFilledAddressWidth = 16;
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

/// What the words of an array that the image leaves out are given.
enum class Filling { Nothing, ZerosInSimulation, Zeros };

/// Writes initial blocks, no two of which set the same word.
class ContentsWriter {
public:
  ContentsWriter(ModuleWriter &writer, const Memory &memory, const std::string &name,
                 Filling filling)
      : out(writer.out), scope(writer.names.scope), memory(memory), name(name), filling(filling) {}

  void run(uint64_t pageWords) {
    const uint64_t size = uint64_t{1} << memory.addressWidth;
    pageWords = std::min(pageWords, size);
    std::map<uint64_t, std::vector<std::string>> pages;
    if (memory.image)
      for (const auto &[address, word] : *memory.image)
        pages[address - address % pageWords].push_back(
            name + "[" + llvm::utostr(address) +
            "] = " + literal(word, memory.dataWidth, Radix::Bits) + ";");
    uint64_t done = 0;
    for (const auto &[first, words] : pages) {
      writeEmptyPages(std::exchange(done, first + pageWords), first);
      writeBlock(first, done, words);
    }
    writeEmptyPages(done, size);
  }

private:
  std::string zeroLoop(const std::string &first, const std::string &end) const {
    return formatv("for ({0} = {1}; {0} < {2}; {0} = {0} + 1) {3}[{0}] = {4};", index, first, end,
                   name, literal(0, memory.dataWidth));
  }

  /// Each block that loops has a name, so that it can have an index of its own.
  void openLoopingBlock(StringRef opening) {
    if (index.empty())
      index = scope.claim("i");
    out.line((opening + " begin : " + scope.claim("fill_" + name)).str());
    out.line("  integer " + index + ";");
  }

  void writeBlock(uint64_t first, uint64_t end, ArrayRef<std::string> words) {
    if (words.size() == end - first || filling == Filling::Nothing) {
      out.line("initial begin");
    } else {
      openLoopingBlock("initial");
      if (filling == Filling::ZerosInSimulation)
        out.verbatim("`ifndef SYNTHESIS  // block RAM starts as zeros by itself");
      out.line("  " + zeroLoop(llvm::utostr(first), llvm::utostr(end)));
      if (filling == Filling::ZerosInSimulation)
        out.verbatim("`endif");
    }
    writeStatements(out, "  ", words);
    out.line("end");
  }

  void writeEmptyPages(uint64_t first, uint64_t end) {
    if (first == end || filling == Filling::Nothing)
      return;
    if (end - first <= kPageWords || filling == Filling::ZerosInSimulation)
      return writeBlock(first, end, {});
    const std::string page = scope.claim("page");
    out.line("genvar " + page + ";");
    openLoopingBlock(formatv("generate for ({0} = {1}; {0} < {2}; {0} = {0} + {3})", page, first,
                             end, kPageWords)
                         .str());
    out.line("  initial " + zeroLoop(page, page + " + " + llvm::utostr(kPageWords)));
    out.line("end endgenerate");
  }

  LineWriter &out;
  IdentifierScope &scope;
  const Memory &memory;
  const std::string &name;
  Filling filling;
  std::string index;
};

/// Returns the function through which to read a RAM whose unwritten words are x.
std::string writeZeroDefault(ModuleWriter &writer, const Memory &memory, const std::string &name) {
  std::string function = writer.names.scope.claim(name + "_or_zero");
  LineWriter &out = writer.out;
  out.comment("Too large to fill with zeros, so a bit that was never written is read as 0.");
  out.line(
      formatv("function [{0}:0] {1}(input [{0}:0] word);", memory.dataWidth - 1, function).str());
  out.line("  integer b;");
  out.line(formatv("  for (b = 0; b < {0}; b = b + 1) {1}[b] = word[b] === 1'b1;", memory.dataWidth,
                   function)
               .str());
  out.line("endfunction");
  return function;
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
  writer.expressions.spellReads(index, name + "[", "]");
  auto fill = [&](Filling filling, uint64_t pageWords = kPageWords) {
    ContentsWriter(writer, memory, name, filling).run(pageWords);
  };
  if (!use.clears.empty()) {
    fill(memory.image ? Filling::Zeros : Filling::Nothing, UINT64_MAX);
  } else if (use.isRom() || memory.addressWidth <= kMaxUnrolledAddressWidth) {
    fill(Filling::Zeros);
  } else if (memory.addressWidth <= kMaxFilledAddressWidth) {
    fill(Filling::ZerosInSimulation);
  } else {
    fill(Filling::Nothing);
    writer.expressions.spellReads(index, writeZeroDefault(writer, memory, name) + "(" + name + "[",
                                  "])");
  }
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
      writer.expressions.spellReads(index, writer.names.memories[index] + "(", ")");
    } else {
      declareArray(writer, index, uses[index]);
    }
  }
}

} // namespace gatec::verilog
