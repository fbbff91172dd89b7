#include "passes/optimize/Function.h"

#include "passes/evaluate/Lanes.h"

namespace gatec::aig {
namespace {

constexpr unsigned kVariablesInWord = 6;

} // namespace

Function Function::constant(unsigned variables, bool value) {
  Function result;
  result.words.assign(size_t{1} << (std::max(variables, kVariablesInWord) - kVariablesInWord),
                      everyLane(value));
  return result;
}

Function Function::variable(unsigned variables, unsigned index) {
  Function result = constant(variables, false);
  for (size_t word = 0; word < result.words.size(); ++word)
    result.words[word] = countingWord(index, word);
  return result;
}

bool Function::avoids(const Function &other, bool inverted) const {
  for (size_t word = 0; word < words.size(); ++word)
    if (words[word] & (other.words[word] ^ everyLane(inverted)))
      return false;
  return true;
}

bool Function::dependsOn(unsigned index) const { return !(cofactor(index, false) == *this); }

Function Function::cofactor(unsigned index, bool value) const {
  Function result = *this;
  if (index >= kVariablesInWord) {
    const size_t stride = size_t{1} << (index - kVariablesInWord);
    for (size_t word = 0; word < words.size(); ++word)
      result.words[word] = words[value ? word | stride : word & ~stride];
    return result;
  }
  const uint64_t kept = countingWord(index, 0) ^ everyLane(!value);
  for (uint64_t &word : result.words) {
    word &= kept;
    word |= value ? word >> (1U << index) : word << (1U << index);
  }
  return result;
}

Function Function::invertedIf(bool invert) const {
  return zip(*this, [&](uint64_t word, uint64_t) { return word ^ everyLane(invert); });
}
Function Function::operator&(const Function &other) const { return zip(other, std::bit_and()); }
Function Function::operator|(const Function &other) const { return zip(other, std::bit_or()); }
Function Function::operator^(const Function &other) const { return zip(other, std::bit_xor()); }

} // namespace gatec::aig
