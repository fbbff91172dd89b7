#pragma once

#include "passes/evaluate/Kernels.h"
#include "passes/evaluate/NativeLanes.h"

#include <llvm/Support/MathExtras.h>

namespace gatec {

/// Evaluates combinational logic on kLanes rows at once. Threads may share one, each with a Frame
/// of its own.
class Evaluator {
public:
  struct Options {
    /// Prepare for Frame::runBlock.
    bool counting = false;
    /// Make machine code where that is possible. It repays itself after about kBlocksWorthNative
    /// blocks.
    bool native = false;
  };
  static constexpr uint64_t kBlocksWorthNative = 256;

  /// `inputs` are source nodes. Any other source is 0.
  Evaluator(const LogicGraph &graph, ArrayRef<Signal> inputs, ArrayRef<Signal> roots,
            Options options);

  class Frame {
  public:
    explicit Frame(const Evaluator &evaluator)
        : evaluator(evaluator), slots(evaluator.program.slotCount) {}

    MutableArrayRef<Lanes> inputs() { return {slots.data(), evaluator.inputCount}; }
    const Lanes &root(size_t index) const { return slots[evaluator.inputCount + index]; }
    /// Evaluates the inputs as they stand.
    void run() { runFrom(evaluator.program.starts.size() - 1); }

    /// Evaluates the rows from `block` * kLanes up, where a row's number is its inputs, lowest
    /// first. It is quickest for the block after the last one.
    void runBlock(uint64_t block) {
      if (!lastBlock)
        return runFirstBlock(block);
      const unsigned highest = llvm::Log2_64((block ^ *lastBlock) | 1);
      for (unsigned bit = 0; bit <= highest; ++bit)
        std::fill_n(slots[kLaneBits + bit].words, kLaneWords, everyLane(block >> bit & 1));
      lastBlock = block;
      runFrom(highest);
    }

  private:
    void runFirstBlock(uint64_t block);
    void runFrom(size_t section);

    const Evaluator &evaluator;
    std::vector<Lanes> slots;
    std::optional<uint64_t> lastBlock;
  };

private:
  size_t inputCount;
  LaneProgram program;
  Kernels kernels = supportedKernels().front();
  std::optional<NativeLaneCode> native;
};

/// The number of blocks that hold every row of `inputs` bits.
constexpr uint64_t blockCount(size_t inputs) {
  return inputs > kLaneBits ? uint64_t{1} << (inputs - kLaneBits) : 1;
}

} // namespace gatec
