#include "passes/discrete/Storage.h"

#include "passes/logic/WordLogic.h"

namespace gatec::discrete {
namespace {

constexpr uint64_t kMostBitsAsCellsByDefault = 256;
constexpr uint64_t kMostBitsAsCells = 16384;
constexpr Signal kNever{0};
constexpr Signal kAlways{1};

std::string freePortName(const LogicGraph &graph, std::string name) {
  while (llvm::any_of(graph.ports, [&](const Port &port) { return port.name == name; }))
    name += '_';
  return name;
}

/// One bit of a RAM. `selects` says, for each write port, that it writes this word.
Signal addMemoryCell(LogicGraph &graph, const MemoryBlock &block, const Bits &selects, unsigned bit,
                     StateBit cell) {
  cell.output = graph.addSource();
  cell.clear = block.clear;
  cell.enable = kNever;
  for (auto [write, select] : llvm::zip(block.writes, selects)) {
    const Signal stores = graph.addAnd(select, write.mask[bit]);
    cell.kind = write.level ? StateBit::Kind::Latch : StateBit::Kind::FlipFlop;
    cell.clock = write.level ? kNever : write.clock;
    cell.data =
        cell.enable == kNever ? write.data[bit] : graph.addMux(stores, write.data[bit], cell.data);
    cell.enable = graph.addOr(cell.enable, stores);
  }
  graph.state.push_back(cell);
  return cell.output;
}

void buildFromCells(LogicGraph &graph, const MemoryBlock &block, const std::string &name) {
  const Memory &memory = block.memory;
  std::vector<Bits> words(uint64_t{1} << memory.addressWidth);
  for (uint64_t address = 0; address < words.size(); ++address) {
    Bits selects;
    for (const MemoryBlock::Write &write : block.writes) {
      Signal select = write.enable;
      for (unsigned bit = 0; bit < write.address.size(); ++bit)
        select = graph.addAnd(select, write.address[bit].invertedIf(!(address >> bit & 1)));
      selects.push_back(select);
    }
    const uint64_t start =
        memory.image && memory.image->count(address) ? memory.image->at(address) : 0;
    for (unsigned bit = 0; bit < memory.dataWidth; ++bit)
      words[address].push_back(addMemoryCell(graph, block, selects, bit,
                                             {.initial = (start >> bit & 1) != 0,
                                              .name = formatv("{0} {1} {2}", name, address, bit),
                                              .part = memory.part}));
  }
  for (const MemoryBlock::Read &read : block.reads)
    for (auto [output, data] : llvm::zip(read.data, muxOfBits(graph, read.address, words)))
      graph.state.push_back(
          {.kind = StateBit::Kind::Feedback, .output = output, .data = data, .part = memory.part});
}

void leaveToChip(LogicGraph &graph, const MemoryBlock &block, const std::string &name) {
  auto addPort = [&](StringRef role, Direction direction, const Bits &bits) {
    const Port port{freePortName(graph, name + " " + role.str()), direction,
                    static_cast<unsigned>(bits.size()), kMemoryKind};
    graph.ports.push_back({port, bits, {}, Bits(port.isOutput() ? bits.size() : 0)});
  };
  auto addOutput = [&](StringRef role, Bits bits) {
    for (Signal &bit : bits) {
      graph.state.push_back({.kind = StateBit::Kind::Feedback,
                             .output = graph.addSource(),
                             .data = bit,
                             .part = block.memory.part});
      bit = graph.state.back().output;
    }
    addPort(role, Direction::Output, bits);
  };
  for (const MemoryBlock::Read &read : block.reads) {
    addOutput("address", read.address);
    addPort("out", Direction::Input, read.data);
  }
  for (const MemoryBlock::Write &write : block.writes) {
    if (block.reads.empty() || write.address != block.reads.front().address)
      addOutput("write address", write.address);
    addOutput("in", write.data);
    addOutput("write", {write.enable});
    if (write.mask != Bits(write.mask.size(), kAlways))
      addOutput("mask", write.mask);
    if (!write.level)
      addOutput("clock", {write.clock});
  }
  if (block.clear != kNever)
    addOutput("clear", {block.clear});
}

bool hasOneWriteClock(const MemoryBlock &block) {
  return llvm::all_of(block.writes, [&](const MemoryBlock::Write &write) {
    const MemoryBlock::Write &first = block.writes.front();
    return write.level == first.level && (write.level || write.clock == first.clock);
  });
}

/// Signals whose AND is `signal`.
Bits factorsOf(const LogicGraph &graph, Signal signal) {
  constexpr size_t kMostSteps = 64;
  Bits factors;
  Bits pending{signal};
  for (size_t steps = 0; !pending.empty(); ++steps) {
    const Signal next = pending.back();
    pending.pop_back();
    if (next.inverted() || !graph.isAnd(next.node()) || steps >= kMostSteps)
      factors.push_back(next);
    else
      pending.insert(pending.end(), {graph.left(next.node()), graph.right(next.node())});
  }
  return factors;
}

/// A signal that both opens a latch and forces its data is a clear or a set. Left in the logic, it
/// would end by closing the latch and changing its data at once, which is a race.
void extractOverrides(LogicGraph &graph, StateBit &latch) {
  for (const bool forced : {false, true, false}) {
    const Bits closers = factorsOf(graph, ~latch.enable);
    const Bits factors = factorsOf(graph, latch.data.invertedIf(forced));
    auto andOf = [&](const Bits &signals, const Bits &others, bool common) {
      Signal all = kAlways;
      for (Signal signal : signals)
        if (llvm::is_contained(others, signal) == common)
          all = graph.addAnd(all, signal);
      return all;
    };
    const Signal active = ~andOf(closers, factors, true);
    if (active.isConstant())
      continue;
    latch.enable = ~andOf(closers, factors, false);
    latch.data = andOf(factors, closers, false).invertedIf(forced);
    Signal &control = forced ? latch.load : latch.clear;
    control = graph.addOr(control, forced ? active : graph.addAnd(active, ~latch.load));
    latch.loadData = kAlways;
  }
}

} // namespace

void lowerMemories(LogicGraph &graph, RamStyle style, Circuit &circuit) {
  for (const MemoryBlock &block : std::exchange(graph.memories, {})) {
    if (block.reads.empty())
      continue;
    const Memory &memory = block.memory;
    const std::string name = memory.name.empty() ? "RAM" : memory.name;
    const uint64_t bits = uint64_t{memory.dataWidth} << memory.addressWidth;
    const std::string subject = formatv("The memory \"{0}\" ({1} words of {2} bits)", name,
                                        uint64_t{1} << memory.addressWidth, memory.dataWidth);
    const bool cellsWork = hasOneWriteClock(block) && bits <= kMostBitsAsCells;
    if (style == RamStyle::Cells && !cellsWork)
      fail("ram-as-cells", {.sheet = graph.name},
           formatv("the memory \"{0}\" cannot be built from cells", name),
           {{formatv("that takes one write clock and at most {0} bits", kMostBitsAsCells)}});
    if (style == RamStyle::Cells ||
        (style == RamStyle::Automatic && cellsWork && bits <= kMostBitsAsCellsByDefault)) {
      buildFromCells(graph, block, name);
      circuit.notes.push_back(subject + " is built from cells, which are counted.");
    } else {
      leaveToChip(graph, block, name);
      circuit.memoryChips.push_back(memory);
      circuit.notes.push_back(subject + " is listed as a chip, and not counted. Its signals come "
                                        "out on a header; the chip is not wired in.");
    }
  }
}

void lowerControls(LogicGraph &graph, bool addReset) {
  const Signal reset = addReset ? graph.addInput({freePortName(graph, "reset")})[0] : kNever;
  for (StateBit &bit : graph.state) {
    if (bit.kind == StateBit::Kind::Feedback)
      continue;
    if (bit.kind == StateBit::Kind::FlipFlop)
      bit.data = graph.addMux(std::exchange(bit.enable, kAlways), bit.data, bit.output);
    else
      extractOverrides(graph, bit);
    const Signal clears = graph.addOr(bit.clear, graph.addAnd(bit.load, ~bit.loadData));
    const Signal sets = graph.addAnd(~bit.clear, graph.addAnd(bit.load, bit.loadData));
    bit.clear = graph.addMux(reset, Signal::constant(!bit.initial), clears);
    bit.load = graph.addMux(reset, Signal::constant(bit.initial), sets);
    bit.loadData = kAlways;
  }
}

} // namespace gatec::discrete
