#pragma once

// Past these, gatec refuses. docs/reference.md states them for users.

#include <cstdint>

namespace gatec {

constexpr unsigned kMaxWidth = 64;
constexpr unsigned kMaxAddressWidth = 32;
constexpr unsigned kMaxNesting = 256;
constexpr unsigned kMaxDelay = 100'000;
constexpr unsigned kMaxStepLimit = 1'000'000;
/// Where a file can ask for ports without spelling out each one.
constexpr unsigned kMaxPorts = 100'000;
constexpr uint64_t kMaxFileBytes = uint64_t{256} << 20;
/// Words that are not 0, in all the memory images of one file.
constexpr uint64_t kMaxImageWords = 1 << 24;
constexpr uint64_t kMaxFlatCells = 20'000'000;
/// Text and data that flattening copies count as one cell for this many bytes.
constexpr uint64_t kBytesToACell = 256;
constexpr uint64_t kMaxGraphNodes = 50'000'000;

} // namespace gatec
