#pragma once

// Headers in a `portable` folder are pasted into emitted C++, so they need only C++17's library.

#include <cstdint>

namespace gatec {

/// The low `width` bits set, for a width from 0 to 64.
constexpr uint64_t lowMask(unsigned width) { return width ? ~uint64_t{0} >> (64 - width) : 0; }

/// Up to 64 bits, each 0, 1, x (floating) or E (error). `undefined` marks x and E, `floating`
/// marks x alone, and `value` is 0 wherever a bit is undefined.
struct Word {
  uint64_t value = 0;
  uint64_t undefined = 0;
  uint64_t floating = 0;

  static constexpr Word allFloating(unsigned width) { return {0, lowMask(width), lowMask(width)}; }
  static constexpr Word allError(unsigned width) { return {0, lowMask(width), 0}; }

  /// One bit as '0', '1', 'x' or 'E'.
  constexpr char digit(unsigned bit) const {
    if (undefined >> bit & 1)
      return floating >> bit & 1 ? 'x' : 'E';
    return value >> bit & 1 ? '1' : '0';
  }

  constexpr bool operator==(const Word &other) const {
    return value == other.value && undefined == other.undefined && floating == other.floating;
  }
  constexpr bool operator!=(const Word &other) const { return !(*this == other); }
};

} // namespace gatec
