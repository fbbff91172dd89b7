#pragma once

#include "driver/PortLogic.h"
#include "frontend/tables/TestVectors.h"
#include "passes/evaluate/Evaluator.h"

namespace gatec {

/// Gathers up to kLanes rows of port values, and evaluates combinational logic on all at once.
class VectorBatch {
public:
  explicit VectorBatch(const PortLogic &logic);

  /// `value` has only 0s and 1s. Set every input of a row, then go on to the next.
  void set(unsigned row, unsigned port, uint64_t value) {
    const Field &field = fields[port];
    uint64_t &word = inputRows[field.group * 64 + row % 64].words[row / 64];
    word = (word & ~(field.mask << field.shift)) | value << field.shift;
  }
  void run();
  Word get(unsigned row, unsigned port) const {
    const Field &field = fields[port];
    auto rail = [&](unsigned index) {
      return outputRows[(field.group + index) * 64 + row % 64].words[row / 64] >> field.shift &
             field.mask;
    };
    return hasUndefined ? Word{rail(0), rail(1), rail(2)} : Word{rail(0)};
  }

  /// Checks kLanes rows straight from their text. False if one fails, or is not like the first.
  bool allPass(const PlainRows &rows);

private:
  /// Ports are packed into groups of 64 bits, as that many are transposed together.
  struct Field {
    unsigned group = 0;
    unsigned shift = 0;
    uint64_t mask = 0;
    /// Of its lowest bit, in `inputs` or `roots`.
    size_t first = 0;
  };
  void prepare();

  const PortLogic &logic;
  bool hasUndefined = false;
  std::vector<Field> fields;
  Bits inputs;
  Bits roots;
  /// Where each of those stands in the rows, once they are transposed.
  std::vector<size_t> inputPlaces;
  std::vector<size_t> rootPlaces;
  std::vector<Lanes> inputRows;
  std::vector<Lanes> outputRows;
  uint64_t runs = 0;
  Kernels kernels = supportedKernels().front();
  std::optional<Evaluator> evaluator;
  std::optional<Evaluator::Frame> frame;
};

} // namespace gatec
