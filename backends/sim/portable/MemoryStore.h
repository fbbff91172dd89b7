#pragma once

#include <cstdint>
#include <vector>

namespace gatec {

/// The words of a RAM or ROM. A large one holds only the pages that were written.
class MemoryStore {
public:
  static constexpr unsigned kLargestFlat = 16;
  static constexpr unsigned kPageBits = 10;

  explicit MemoryStore(unsigned addressWidth) : addressWidth(addressWidth) { clear(); }

  uint64_t read(uint64_t address) const {
    return addressWidth <= kLargestFlat ? readFlat(address) : readPaged(address);
  }
  uint64_t readFlat(uint64_t address) const { return words[address]; }
  uint64_t readPaged(uint64_t address) const { return words[indexOf(address)]; }

  /// Stores the bits of `data` that `mask` selects. Returns whether the word changed.
  bool write(uint64_t address, uint64_t data, uint64_t mask = ~uint64_t{0}) {
    const uint64_t flips = (read(address) ^ data) & mask;
    if (!flips)
      return false;
    blank = false;
    if (addressWidth > kLargestFlat) {
      if (uint32_t &page = pages[address >> kPageBits]; page == 0) {
        page = static_cast<uint32_t>(words.size() >> kPageBits);
        words.resize(words.size() + kPageSize);
        usedPages.push_back(static_cast<uint32_t>(address >> kPageBits));
      }
      address = indexOf(address);
    }
    words[address] ^= flips;
    return true;
  }

  /// Returns whether any word may have changed.
  bool clear() {
    if (blank)
      return false;
    const bool paged = addressWidth > kLargestFlat;
    words.assign(paged ? kPageSize : uint64_t{1} << addressWidth, 0);
    pages.resize(paged ? uint64_t{1} << (addressWidth - kPageBits) : 0);
    for (const uint32_t page : usedPages)
      pages[page] = 0;
    usedPages.clear();
    return blank = true;
  }

  /// Where a flat memory's words lie, for as long as it lives.
  const uint64_t *flatWords() const { return words.data(); }

private:
  static constexpr uint64_t kPageSize = uint64_t{1} << kPageBits;

  uint64_t indexOf(uint64_t address) const {
    return pages[address >> kPageBits] * kPageSize + address % kPageSize;
  }

  unsigned addressWidth;
  /// When paged, page 0 is all zeros and stands for every page not yet written.
  std::vector<uint64_t> words;
  std::vector<uint32_t> pages;
  std::vector<uint32_t> usedPages;
  bool blank = false;
};

} // namespace gatec
