#include "passes/cmos/Sample.h"

#include "passes/evaluate/Evaluator.h"

#include <bit>
#include <numeric>

namespace gatec::cmos {
namespace {

/// Up to here, every row is tried to find those that matter.
constexpr unsigned kMaxEnumeratedSources = 20;
/// Up to here, changes are sought on every row.
constexpr size_t kMaxSearchedBlocks = 4;
constexpr size_t kMinSampledBlocks = 2, kMaxSampledBlocks = 8;
/// Changes that rely on a larger care set are too slow to prove, and would only waste the search.
constexpr uint32_t kMaxCareNodesForSat = 1000;
/// A larger circuit has more rare cases for an incomplete sample to hold.
constexpr uint32_t kNodesPerBlock = 400;

uint64_t &wordAt(Lanes *table, size_t word) {
  return table[word / kLaneWords].words[word % kLaneWords];
}
bool bitAt(const Lanes *table, size_t row) {
  return table[row / kLanes].words[row / 64 % kLaneWords] >> row % 64 & 1;
}
void setBit(Lanes *table, size_t row, bool value) {
  uint64_t &word = wordAt(table, row / 64);
  word = (word & ~(uint64_t{1} << row % 64)) | uint64_t{value} << row % 64;
}

/// The tables of a graph's sinks, one after another, from those of its sources.
std::vector<Lanes> sinkTables(const LogicGraph &graph, ArrayRef<Lanes> sources, size_t blocks) {
  const Bits sinks = graph.sinks();
  const Evaluator evaluator(graph, graph.sources(), sinks, {});
  Evaluator::Frame frame(evaluator);
  std::vector<Lanes> result(sinks.size() * blocks);
  for (size_t block = 0; block < blocks; ++block) {
    for (size_t index = 0; index < frame.inputs().size(); ++index)
      frame.inputs()[index] = sources[index * blocks + block];
    frame.run();
    for (size_t index = 0; index < sinks.size(); ++index)
      result[index * blocks + block] = frame.root(index);
  }
  return result;
}

LogicGraph unionOfSinks(const LogicGraph &graph) {
  LogicGraph result;
  const Bits inputs = result.addInput({.width = unsigned(graph.sources().size())});
  Signal any = Signal::constant(false);
  for (const Signal sink : graph.copyInto(result, inputs, graph.sinks()))
    any = result.addOr(any, sink);
  result.addOutput({}, {any});
  return result;
}

/// Tables for the sources that list the numbered rows, repeated to fill the last block.
std::vector<Lanes> tablesOfRows(uint32_t sourceCount, size_t blocks, ArrayRef<uint32_t> rows) {
  std::vector<Lanes> tables(sourceCount * blocks);
  for (uint32_t source = 0; source < sourceCount; ++source)
    for (size_t row = 0; row < blocks * kLanes; ++row)
      setBit(&tables[source * blocks], row, rows[row % rows.size()] >> source & 1);
  return tables;
}

size_t blocksFor(size_t rows) { return llvm::divideCeil(rows, kLanes); }

/// The numbers of the rows on which a graph's one sink is 1.
std::vector<uint32_t> rowsWhereTrue(const LogicGraph &graph, uint32_t sourceCount) {
  const size_t count = size_t{1} << sourceCount, blocks = blocksFor(count);
  std::vector<Lanes> sources(sourceCount * blocks);
  for (uint32_t source = 0; source < sourceCount; ++source)
    for (size_t word = 0; word < blocks * kLaneWords; ++word)
      wordAt(&sources[source * blocks], word) = countingWord(source, word);
  std::vector<Lanes> table = sinkTables(graph, sources, blocks);
  std::vector<uint32_t> rows;
  for (uint32_t row = 0; row < count; ++row)
    if (bitAt(table.data(), row))
      rows.push_back(row);
  return rows;
}

} // namespace

Sample::Sample(const LogicGraph &graph, const LogicGraph *care, size_t mostRows)
    : sourceCount(graph.sources().size()) {
  if (care)
    anyCare = unionOfSinks(*care);
  complete = enumerate(care, mostRows);
  if (!complete)
    randomise(graph.andCount());
  else if (blockCount > kMaxSearchedBlocks && !hasMasks())
    keepOnlyFirstRows();
}

void Sample::keepOnlyFirstRows() {
  whole = std::make_shared<Sample>(*this);
  complete = false;
  blockCount = kMinSampledBlocks;
  sources.clear();
  for (uint32_t index = 0; index < sourceCount; ++index)
    sources.insert(sources.end(), whole->source(index), whole->source(index) + blockCount);
  pinned.resize(sources.size());
  // Each of these rows matters, and so will each that they learn.
  anyCare.reset();
}

Bits Sample::row(size_t index) const {
  Bits values;
  for (uint32_t input = 0; input < sourceCount; ++input)
    values.push_back(Signal::ofNode(input + 1, !bitAt(source(input), index)));
  return values;
}

bool Sample::enumerate(const LogicGraph *care, size_t mostRows) {
  if (sourceCount > kMaxEnumeratedSources || (!care && size_t{1} << sourceCount > mostRows))
    return false;
  std::vector<uint32_t> rows(size_t{1} << sourceCount);
  std::iota(rows.begin(), rows.end(), 0);
  if (care)
    rows = rowsWhereTrue(*anyCare, sourceCount);
  if (rows.size() > mostRows)
    return false;
  if (rows.empty())
    rows.push_back(0);
  // In a random order, the first block is enough to rule out most divisors.
  for (size_t taken = 0; taken < rows.size(); ++taken)
    random.pickAfter(rows, taken);
  blockCount = blocksFor(rows.size());
  sources = tablesOfRows(sourceCount, blockCount, rows);
  if (care && care->sinks().size() > 1)
    masks = sinkTables(*care, sources, blockCount);
  return true;
}

void Sample::randomise(uint32_t nodes) {
  if (anyCare && anyCare->andCount() > kMaxCareNodesForSat)
    anyCare.reset();
  blockCount = std::clamp<size_t>(nodes / kNodesPerBlock, kMinSampledBlocks, kMaxSampledBlocks);
  sources.resize(sourceCount * blockCount);
  pinned.resize(sources.size());
  // Some words are mostly 0 or mostly 1, to reach the rare cases of wide ANDs and ORs.
  for (Lanes &block : sources)
    for (unsigned word = 0; word < kLaneWords; ++word) {
      uint64_t bits = random.next();
      for (unsigned extra = word < 4 ? 0 : word < 6 ? 1 : 3; extra > 0; --extra)
        bits &= random.next();
      block.words[word] = word % 2 ? ~bits : bits;
    }
  refreshMasks();
}

void Sample::refreshMasks() {
  if (anyCare)
    masks = sinkTables(*anyCare, sources, blockCount);
}

size_t Sample::rowFor(ArrayRef<Signal> values) {
  const size_t words = blockCount * kLaneWords, first = random.below(words);
  for (size_t offset = 0; offset < words; ++offset) {
    const size_t word = (first + offset) % words;
    uint64_t open = ~uint64_t{0};
    for (const auto *value = values.begin(); open != 0 && value != values.end(); ++value) {
      const size_t table = (value->node() - 1) * blockCount;
      const uint64_t differs = wordAt(&sources[table], word) ^ -uint64_t{!value->inverted()};
      open &= ~(differs & wordAt(&pinned[table], word));
    }
    if (open != 0)
      return word * 64 + std::countr_zero(open);
  }
  const size_t row = random.below(words * 64);
  for (uint32_t source = 0; source < sourceCount; ++source)
    setBit(&pinned[source * blockCount], row, false);
  return row;
}

void Sample::learn(ArrayRef<Signal> values) {
  const size_t row = rowFor(values);
  for (const Signal value : values) {
    const size_t table = (value.node() - 1) * blockCount;
    setBit(&sources[table], row, !value.inverted());
    setBit(&pinned[table], row, true);
  }
}

} // namespace gatec::cmos
