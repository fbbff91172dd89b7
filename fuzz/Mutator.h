#pragma once

// Random changes to bytes rarely get past a parser. These keep a file's structure, so that most
// inputs reach the passes and the writers.

#include "ir/Llvm.h"

#include <random>

namespace gatec::fuzz {

class Dice {
public:
  explicit Dice(uint64_t seed) : engine(seed) {}

  size_t below(size_t count) { return engine() % count; }
  bool oneIn(size_t count) { return below(count) == 0; }
  template <typename Range>
  auto pick(const Range &range) {
    return *std::next(std::begin(range), below(std::size(range)));
  }

private:
  std::mt19937_64 engine;
};

/// libFuzzer's own changes, which include putting in a word from its dictionary.
std::string mutateBytes(std::string bytes);
/// A small number, or one at the edge of an integer type or of a limit.
std::string awkwardNumber(Dice &dice);
/// Drops, doubles or replaces a word, a line or a bracketed list.
std::string mutateText(std::string text, Dice &dice);
/// Adds, rewires, changes or drops a part of a Logisim file.
std::string mutateDrawing(const std::string &text, Dice &dice);

} // namespace gatec::fuzz
