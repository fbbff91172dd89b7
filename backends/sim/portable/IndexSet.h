#pragma once

#include <cstdint>
#include <vector>

namespace gatec {

/// A set of small numbers that finds its next member quickly, however sparse it is.
class IndexSet {
public:
  static constexpr uint32_t kNone = ~uint32_t{0};

  explicit IndexSet(uint32_t size) : words(size / 64 + 1), groups(size / 4096 + 1) {}

  void insert(uint32_t index) {
    words[index / 64] |= uint64_t{1} << index % 64;
    groups[index / 4096] |= uint64_t{1} << index / 64 % 64;
  }

  /// Removes and returns the lowest member that is at least `from` and below `end`.
  uint32_t take(uint32_t from, uint32_t end) {
    uint32_t word = from / 64;
    uint64_t bits = words[word] & ~uint64_t{0} << from % 64;
    if (!bits) {
      uint32_t group = word / 64;
      uint64_t later = groups[group] & ~uint64_t{1} << word % 64;
      while (!later && ++group < groups.size())
        later = groups[group];
      if (!later)
        return kNone;
      word = group * 64 + lowestBit(later);
      bits = words[word];
    }
    const uint32_t index = word * 64 + lowestBit(bits);
    if (index >= end)
      return kNone;
    words[word] ^= bits & (0 - bits);
    groups[word / 64] ^= uint64_t{words[word] == 0} << word % 64;
    return index;
  }

private:
  static uint32_t lowestBit(uint64_t bits) {
#ifdef __GNUC__
    return static_cast<uint32_t>(__builtin_ctzll(bits));
#else
    uint32_t position = 0;
    while (!(bits >> position & 1))
      ++position;
    return position;
#endif
  }

  std::vector<uint64_t> words;
  /// One bit for each word that is not 0.
  std::vector<uint64_t> groups;
};

} // namespace gatec
