#include "fuzz/Mutator.h"

#include "frontend/chips/Chips.h"

namespace gatec::fuzz {
namespace {

using Finder = StringRef (*)(StringRef text, size_t at);

StringRef stretchBetween(StringRef text, size_t at, StringRef separators) {
  return text.slice(text.take_front(at).find_last_of(separators) + 1,
                    text.find_first_of(separators, at));
}

StringRef wordAt(StringRef text, size_t at) { return stretchBetween(text, at, " \t\n\"(),=<>|"); }

StringRef digitsAt(StringRef text, size_t at) {
  auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
  return text.drop_front(at).drop_until(isDigit).take_while(isDigit);
}

StringRef lineAt(StringRef text, size_t at) {
  const StringRef line = stretchBetween(text, at, "\n");
  return text.substr(line.data() - text.data(), line.size() + 1);
}

StringRef listAt(StringRef text, size_t at) {
  const StringRef rest = text.substr(text.find('(', at));
  int depth = 0;
  for (size_t index = 0; index < rest.size(); ++index)
    if ((depth += (rest[index] == '(') - (rest[index] == ')')) == 0)
      return rest.take_front(index + 1);
  return lineAt(text, at);
}

/// One from the same kind of place, if it can: what follows the same few characters.
StringRef findLike(StringRef text, StringRef piece, Finder find, Dice &dice) {
  const StringRef lead = text.take_front(piece.data() - text.data()).take_back(dice.below(7));
  const size_t from = dice.below(text.size());
  const size_t found = text.find(lead, from);
  return find(text, found == StringRef::npos ? from : found + lead.size());
}

} // namespace

std::string mutateText(std::string text, Dice &dice) {
  if (text.empty())
    return mutateBytes(text);
  static constexpr Finder kFinders[] = {wordAt, wordAt, wordAt, digitsAt, lineAt, listAt};
  const Finder find = dice.pick(kFinders);
  const StringRef piece = find(text, dice.below(text.size()));
  std::string replacement;
  if (find == digitsAt)
    replacement = awkwardNumber(dice);
  else if (piece.startswith("74"))
    replacement = dice.pick(chips::chipNames());
  else if (dice.oneIn(2))
    replacement = (dice.oneIn(3) ? piece.str() : "") + findLike(text, piece, find, dice).str();
  else if (find == wordAt)
    replacement = mutateBytes(dice.oneIn(2) ? piece.str() : "");
  else if (dice.oneIn(2))
    replacement = piece.str() + piece.str();
  return text.replace(piece.data() - text.data(), piece.size(), replacement);
}

} // namespace gatec::fuzz
