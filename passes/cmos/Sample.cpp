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
std::vector<Lanes> tablesOfRows(uint32_t sourceCount, size_t blocks, ArrayRef<uint64_t> rows) {
  std::vector<Lanes> tables(sourceCount * blocks);
  for (uint32_t source = 0; source < sourceCount; ++source)
    for (size_t row = 0; row < blocks * kLanes; ++row)
      setBit(&tables[source * blocks], row, rows[row % rows.size()] >> source & 1);
  return tables;
}

size_t blocksFor(size_t rows) { return llvm::divideCeil(rows, kLanes); }

std::vector<Lanes> tablesOfAllRows(uint32_t sourceCount, size_t blocks) {
  std::vector<Lanes> tables(sourceCount * blocks);
  for (uint32_t source = 0; source < sourceCount; ++source)
    for (size_t word = 0; word < blocks * kLaneWords; ++word)
      wordAt(&tables[source * blocks], word) = countingWord(source, word);
  return tables;
}

/// The numbers of the rows on which a graph's one sink is 1, among any `candidates`.
std::vector<uint64_t> rowsWhereTrue(const LogicGraph &graph, ArrayRef<uint64_t> candidates) {
  const uint32_t sourceCount = graph.sources().size();
  const size_t count = candidates.empty() ? size_t{1} << sourceCount : candidates.size();
  const size_t blocks = blocksFor(count);
  const std::vector<Lanes> table =
      sinkTables(graph,
                 candidates.empty() ? tablesOfAllRows(sourceCount, blocks)
                                    : tablesOfRows(sourceCount, blocks, candidates),
                 blocks);
  std::vector<uint64_t> rows;
  for (size_t row = 0; row < count; ++row)
    if (bitAt(table.data(), row))
      rows.push_back(candidates.empty() ? row : candidates[row]);
  return rows;
}

/// The first `kept` blocks of each table.
std::vector<Lanes> shortened(ArrayRef<Lanes> tables, size_t blocks, size_t kept) {
  std::vector<Lanes> result;
  for (; !tables.empty(); tables = tables.drop_front(blocks))
    llvm::append_range(result, tables.take_front(kept));
  return result;
}

} // namespace

Sample::Sample(uint32_t sourceCount, uint32_t nodes, const CareRows &rows)
    : sourceCount(sourceCount) {
  if (rows.care)
    anyCare = unionOfSinks(*rows.care);
  complete = enumerate(rows);
  if (!complete) {
    randomise(nodes);
    return;
  }
  // Each of these rows matters, and so will each that they learn.
  anyCare.reset();
  if (blockCount > kMaxSearchedBlocks)
    keepOnlyFirstRows();
}

void Sample::keepOnlyFirstRows() {
  whole = std::make_shared<Sample>(*this);
  complete = false;
  sources = shortened(sources, blockCount, kMinSampledBlocks);
  masks = shortened(masks, blockCount, kMinSampledBlocks);
  blockCount = kMinSampledBlocks;
}

void Sample::learnRow(size_t index) {
  // Rows are replaced in turn, so that each that is learnt stays for as long as it can.
  const size_t row = rowsLearnt++ % (blockCount * kLanes);
  auto copy = [&](ArrayRef<Lanes> from, std::vector<Lanes> &to) {
    for (size_t table = 0; table < to.size() / blockCount; ++table)
      setBit(&to[table * blockCount], row, bitAt(&from[table * whole->blockCount], index));
  };
  copy(whole->sources, sources);
  copy(whole->masks, masks);
}

bool Sample::enumerate(const CareRows &wanted) {
  const LogicGraph *care = wanted.care;
  if (wanted.candidates.empty() && (sourceCount > kMaxEnumeratedSources ||
                                    (!care && size_t{1} << sourceCount > wanted.mostListed)))
    return false;
  std::vector<uint64_t> rows(care ? 0 : size_t{1} << sourceCount);
  std::iota(rows.begin(), rows.end(), 0);
  if (care)
    rows = rowsWhereTrue(*anyCare, wanted.candidates);
  if (rows.size() > wanted.mostListed)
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
