#pragma once

// Past these, gatec refuses. docs/reference.md states them for users.

#include <cstdint>

namespace gatec {

constexpr unsigned kMaxWidth = 64;
constexpr unsigned kMaxAddressWidth = 32;
constexpr unsigned kMaxNesting = 256;
constexpr unsigned kMaxDelay = 100'000;
constexpr uint64_t kMaxFileBytes = uint64_t{512} << 20;
constexpr uint64_t kMaxFlatCells = 20'000'000;
constexpr uint64_t kMaxGraphNodes = 50'000'000;

} // namespace gatec
