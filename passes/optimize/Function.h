#pragma once

#include "ir/LogicGraph.h"

namespace gatec::aig {

/// The truth table of one function of a few variables. Under six, its one word repeats.
class Function {
public:
  Function() = default;
  static Function constant(unsigned variables, bool value);
  static Function variable(unsigned variables, unsigned index);

  bool isZero() const {
    return llvm::all_of(words, [](uint64_t word) { return word == 0; });
  }
  /// Whether this is 0 wherever `other`, or on request its inverse, is 1.
  bool avoids(const Function &other, bool inverted = false) const;
  bool dependsOn(unsigned index) const;
  /// The function with one variable held at `value`.
  Function cofactor(unsigned index, bool value) const;
  bool atZero() const { return words.front() & 1; }

  Function invertedIf(bool invert) const;
  Function operator~() const { return invertedIf(true); }
  Function operator&(const Function &other) const;
  Function operator|(const Function &other) const;
  Function operator^(const Function &other) const;
  bool operator==(const Function &other) const { return words == other.words; }
  bool operator<(const Function &other) const { return words < other.words; }

private:
  template <typename Operation>
  Function zip(const Function &other, Operation operation) const {
    Function result = *this;
    for (size_t word = 0; word < words.size(); ++word)
      result.words[word] = operation(words[word], other.words[word]);
    return result;
  }

  SmallVector<uint64_t, 4> words;
};

/// Builds `function` of `variables` as a factored irredundant sum of products. Gives up if that
/// has more than `mostProducts`.
std::optional<Signal> addFactored(LogicGraph &graph, const Function &function,
                                  ArrayRef<Signal> variables, size_t mostProducts);

} // namespace gatec::aig
