#pragma once

#include "ir/LogicGraph.h"
#include "passes/cmos/Random.h"
#include "passes/cmos/RowKernels.h"

#include <memory>

namespace gatec::cmos {

/// Which rows matter.
struct CareRows {
  /// It has the sample's sources, and one sink or one for each output. Null for every row.
  const LogicGraph *care = nullptr;
  /// If not empty, `care` is 0 on all other rows.
  ArrayRef<uint64_t> candidates;
  /// They are listed only if there are at most this many.
  size_t mostListed = 2048;
};

/// The input rows on which the optimiser looks for changes. For a small circuit these are all the
/// rows that matter. Otherwise they are a few, which learn from counterexamples.
class Sample {
public:
  /// For logic of about `nodes` ANDs.
  Sample(uint32_t sourceCount, uint32_t nodes, const CareRows &rows = {});

  size_t blocks() const { return blockCount; }
  /// If not, a change that passes here still needs a proof.
  bool isComplete() const { return complete; }
  /// For an incomplete sample: all the rows that matter, if they are few enough to be that proof.
  const Sample *everyRow() const { return whole.get(); }
  const Lanes *source(uint32_t index) const { return &sources[index * blockCount]; }
  bool hasMasks() const { return !masks.empty(); }
  /// The rows on which an output matters.
  const Lanes *mask(uint32_t output) const {
    return &masks[masks.size() == blockCount ? 0 : output * blockCount];
  }
  /// For an incomplete sample: a graph with one sink that is 1 wherever some output matters.
  const LogicGraph *careGraph() const { return anyCare ? &*anyCare : nullptr; }

  /// Takes in one row of `everyRow`.
  void learnRow(size_t index);
  /// Makes one row agree with `values`: signals of the sources, which are nodes 1 and up.
  void learn(ArrayRef<Signal> values);
  /// Brings the masks up to date with what has been learnt.
  void refreshMasks();

private:
  bool enumerate(const CareRows &wanted);
  void keepOnlyFirstRows();
  void randomise(uint32_t nodes);
  size_t rowFor(ArrayRef<Signal> values);

  uint32_t sourceCount;
  size_t blockCount = 1;
  bool complete = false;
  std::vector<Lanes> sources;
  std::vector<Lanes> masks;
  std::optional<LogicGraph> anyCare;
  std::shared_ptr<const Sample> whole;
  /// The bits of `sources` that a counterexample relies on. Several can share one row.
  std::vector<Lanes> pinned;
  size_t rowsLearnt = 0;
  Random random{0};
};

} // namespace gatec::cmos
