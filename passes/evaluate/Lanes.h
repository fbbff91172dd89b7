#pragma once

#include <cstdint>

namespace gatec {

constexpr unsigned kLaneBits = 9;
constexpr unsigned kLanes = 1 << kLaneBits;
constexpr unsigned kLaneWords = kLanes / 64;

/// One signal's value in each row of a block.
struct alignas(64) Lanes {
  uint64_t words[kLaneWords] = {};
};

constexpr uint64_t everyLane(bool value) { return value ? ~uint64_t{0} : 0; }

/// Bit `bit` of the numbers from 64 * `word` up.
constexpr uint64_t countingWord(unsigned bit, uint64_t word) {
  constexpr uint64_t kWithinWord[] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
                                      0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000};
  return bit < 6 ? kWithinWord[bit] : everyLane(word >> (bit - 6) & 1);
}

} // namespace gatec
