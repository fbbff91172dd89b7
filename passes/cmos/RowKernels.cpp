// Highway compiles this file once for each instruction set.

#include "passes/cmos/RowKernels.h"

#include "passes/evaluate/InstructionSets.h"

#define HWY_TARGET_INCLUDE "passes/cmos/RowKernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gatec::cmos::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<uint64_t, kLaneWords>;
using Vector = hn::Vec<Tag>;

HWY_INLINE Vector load(const Lanes *blocks, size_t word) {
  return hn::Load(Tag(), reinterpret_cast<const uint64_t *>(blocks) + word);
}
HWY_INLINE void store(Vector vector, Lanes *blocks, size_t word) {
  hn::Store(vector, Tag(), reinterpret_cast<uint64_t *>(blocks) + word);
}
HWY_INLINE Vector fill(bool value) { return hn::Set(Tag(), -uint64_t{value}); }
HWY_INLINE Vector load(Rows rows, size_t word) {
  return hn::Xor(load(rows.blocks, word), fill(rows.inverted));
}
HWY_INLINE bool isZero(Vector vector) { return hn::AllTrue(Tag(), hn::Eq(vector, fill(false))); }

bool conjoin(Lanes *out, ArrayRef<Rows> operands, bool invert, size_t blocks) {
  Vector any = fill(false);
  for (size_t word = 0; word < blocks * kLaneWords; word += hn::Lanes(Tag())) {
    Vector all = fill(true);
    for (const Rows &operand : operands)
      all = hn::And(all, load(operand, word));
    any = hn::Or(any, all);
    store(hn::Xor(all, fill(invert)), out, word);
  }
  return !isZero(any);
}

void addDifference(Lanes *out, Rows a, Rows b, Rows mask, size_t blocks) {
  for (size_t word = 0; word < blocks * kLaneWords; word += hn::Lanes(Tag())) {
    const Vector difference = hn::And(hn::Xor(load(a, word), load(b, word)), load(mask, word));
    store(hn::Or(load(out, word), difference), out, word);
  }
}

void exchange(Lanes *a, Lanes *b, const Lanes *mask, size_t blocks) {
  for (size_t word = 0; word < blocks * kLaneWords; word += hn::Lanes(Tag())) {
    const Vector first = load(a, word), second = load(b, word);
    const Vector difference = hn::And(hn::Xor(first, second), load(mask, word));
    store(hn::Xor(first, difference), a, word);
    store(hn::Xor(second, difference), b, word);
  }
}

unsigned countBoth(Rows a, Rows b, size_t blocks) {
  Vector counts = fill(false);
  for (size_t word = 0; word < blocks * kLaneWords; word += hn::Lanes(Tag()))
    counts = hn::Add(counts, hn::PopulationCount(hn::And(load(a, word), load(b, word))));
  return hn::GetLane(hn::SumOfLanes(Tag(), counts));
}

/// The roles that one block of a table leaves open.
HWY_INLINE uint32_t rolesOf(const Lanes *table, const Lanes *ones, const Lanes *zeros) {
  Vector term = fill(false), inverseTerm = term, factor = term, inverseFactor = term;
  for (size_t word = 0; word < kLaneWords; word += hn::Lanes(Tag())) {
    const Vector value = load(table, word), one = load(ones, word), zero = load(zeros, word);
    term = hn::Or(term, hn::And(value, zero));
    inverseTerm = hn::Or(inverseTerm, hn::AndNot(value, zero));
    factor = hn::Or(factor, hn::AndNot(value, one));
    inverseFactor = hn::Or(inverseFactor, hn::And(value, one));
  }
  return isZero(term) * Divisor::kTerm | isZero(inverseTerm) * Divisor::kInverseTerm |
         isZero(factor) * Divisor::kFactor | isZero(inverseFactor) * Divisor::kInverseFactor;
}

// Most divisors drop out in the first block. Going block by block needs no branch for that.
size_t sieve(MutableArrayRef<Divisor> divisors, const Lanes *tables, const Lanes *ones,
             const Lanes *zeros, size_t blocks, uint64_t &tests) {
  size_t left = divisors.size();
  for (size_t block = 0; block < blocks && left != 0; ++block) {
    const Lanes one = ones[block], zero = zeros[block];
    tests += left;
    size_t kept = 0;
    for (Divisor divisor : divisors.take_front(left)) {
      divisor.roles &= rolesOf(tables + divisor.node * blocks + block, &one, &zero);
      divisors[kept] = divisor;
      kept += divisor.roles != 0;
    }
    left = kept;
  }
  return left;
}

RowKernels kernels() { return {conjoin, addDifference, exchange, countBoth, sieve}; }

} // namespace gatec::cmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gatec::cmos {

RowKernels RowKernels::best() {
#if HWY_TARGETS & HWY_AVX3
  if (hasAvx512())
    return N_AVX3::kernels();
#endif
#if HWY_TARGETS & HWY_AVX2
  if (hasAvx2())
    return N_AVX2::kernels();
#endif
  return HWY_STATIC_DISPATCH(kernels)();
}

} // namespace gatec::cmos
#endif
