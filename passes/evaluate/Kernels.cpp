// Highway compiles this file once for each instruction set.

#include "passes/evaluate/Kernels.h"

#include "passes/evaluate/InstructionSets.h"

#define HWY_TARGET_INCLUDE "passes/evaluate/Kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gatec::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::CappedTag<uint64_t, kLaneWords>;
using Words = hn::Vec<WordTag>;

/// The XOR of 1 and `c`, each taken if its bit of `products` is set.
HWY_INLINE Words linearTerm(unsigned products, Words c) {
  static constexpr uint64_t kMasks[] = {everyLane(false), everyLane(true)};
  return hn::Xor(hn::Set(WordTag(), kMasks[products & 1]),
                 hn::And(c, hn::Set(WordTag(), kMasks[products >> 1 & 1])));
}

/// Writes each gate as an XOR of products, so that one branch-free formula serves all 256.
void interpretGates(ArrayRef<TernaryGate> gates, Lanes *slots) {
  const WordTag tag;
  for (const TernaryGate gate : gates) {
    unsigned products = gate.table;
    products ^= (products & 0x55) << 1;
    products ^= (products & 0x33) << 2;
    products ^= (products & 0x0f) << 4;
    for (size_t word = 0; word < kLaneWords; word += hn::Lanes(tag)) {
      const Words a = hn::Load(tag, slots[gate.operands[0]].words + word);
      const Words b = hn::Load(tag, slots[gate.operands[1]].words + word);
      const Words c = hn::Load(tag, slots[gate.operands[2]].words + word);
      const Words low = hn::Xor(linearTerm(products, c), hn::And(b, linearTerm(products >> 2, c)));
      const Words high =
          hn::Xor(linearTerm(products >> 4, c), hn::And(b, linearTerm(products >> 6, c)));
      hn::Store(hn::Xor(low, hn::And(a, high)), tag, slots[gate.result].words + word);
    }
  }
}

/// Swaps the two off-diagonal quarters of the matrix, then those of each quarter, and so on.
void transposeLanes(Lanes *rows) {
  const WordTag tag;
  for (unsigned level = 6; level-- > 0;) {
    const unsigned half = 1 << level;
    const auto lowHalves = hn::Set(tag, ~countingWord(level, 0));
    for (unsigned row = 0; row < 64; row = (row + half + 1) & ~half)
      for (size_t word = 0; word < kLaneWords; word += hn::Lanes(tag)) {
        uint64_t *upper = rows[row].words + word, *lower = rows[row + half].words + word;
        const auto a = hn::Load(tag, upper), b = hn::Load(tag, lower);
        const auto swapped = hn::And(hn::Xor(hn::ShiftRightSame(a, half), b), lowHalves);
        hn::Store(hn::Xor(a, hn::ShiftLeftSame(swapped, half)), tag, upper);
        hn::Store(hn::Xor(b, swapped), tag, lower);
      }
  }
}

void spellRows(StringRef zeroRow, const CharacterBits *bits, bool hasUndefined, char *out) {
  const hn::CappedTag<uint8_t, 64> tag;
  for (unsigned row = 0; row < kLanes; ++row, out += zeroRow.size())
    for (size_t at = 0; at < zeroRow.size(); at += hn::Lanes(tag)) {
      auto text = hn::LoadU(tag, zeroRow.bytes_begin() + at);
      const CharacterBits &group = bits[at / 64];
      const uint64_t masks[] = {group.value[row % 64].words[row / 64],
                                group.undefined[row % 64].words[row / 64],
                                group.floating[row % 64].words[row / 64]};
      for (unsigned rail = 0; rail < (hasUndefined ? 3 : 1); ++rail) {
        const uint64_t mask = masks[rail] >> at % 64;
        text = hn::IfThenElse(hn::LoadMaskBits(tag, reinterpret_cast<const uint8_t *>(&mask)),
                              hn::Set(tag, "1Ex"[rail]), text);
      }
      hn::StoreU(text, tag, reinterpret_cast<uint8_t *>(out + at));
    }
}

} // namespace gatec::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gatec {

#define GATEC_KERNELS(choose)                                                                      \
  Kernels { choose(interpretGates), choose(transposeLanes), choose(spellRows) }
#define GATEC_BASELINE(function) &HWY_STATIC_DISPATCH(function)

SmallVector<Kernels, 3> supportedKernels() {
  SmallVector<Kernels, 3> kernels;
#if HWY_TARGETS & HWY_AVX3
  if (hasAvx512())
    kernels.push_back(GATEC_KERNELS(HWY_CHOOSE_AVX3));
#endif
#if HWY_TARGETS & HWY_AVX2
  if (hasAvx2())
    kernels.push_back(GATEC_KERNELS(HWY_CHOOSE_AVX2));
#endif
  kernels.push_back(GATEC_KERNELS(GATEC_BASELINE));
  return kernels;
}

} // namespace gatec
#endif
