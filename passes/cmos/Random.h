#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace gatec::cmos {

/// SplitMix64's finaliser.
inline uint64_t scramble(uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/// Unlike the standard distributions, this gives the same numbers with every library.
class Random {
public:
  explicit Random(uint64_t seed) : state(scramble(seed)) {}

  uint64_t next() { return scramble(state += 0x9e3779b97f4a7c15); }
  uint32_t below(uint32_t bound) { return (next() >> 32) * bound >> 32; }
  bool chance(double probability) { return uint32_t(next()) < int64_t(probability * 0x1p32); }
  double fraction() { return (next() >> 11) * 0x1p-53; }
  /// Picks an item other than the first `taken`, and moves it next to those.
  template <typename List>
  auto pickAfter(List &list, size_t taken) {
    std::swap(list[taken], list[taken + below(list.size() - taken)]);
    return list[taken];
  }
  template <typename List>
  auto pick(const List &list) {
    return list[below(list.size())];
  }

private:
  uint64_t state;
};

} // namespace gatec::cmos
