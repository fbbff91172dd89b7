#include "backends/Identifiers.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

namespace gatec {
namespace {

/// Tools must accept 1024 characters, but a line should hold several names.
constexpr size_t kMaxIdentifierLength = 64;

/// The Latin spellings of consecutive letters, parted by spaces.
struct Alphabet {
  char32_t first;
  const char *spellings;
};

constexpr Alphabet kAlphabets[] = {
    {U'À', "A A A A A A AE C E E E E I I I I D N O O O O O x O U U U U Y Th ss "
           "a a a a a a ae c e e e e i i i i d n o o o o o _div_ o u u u u y th y "
           "A a A a A a C c C c C c C c D d D d E e E e E e E e E e G g G g G g G g H h H h "
           "I i I i I i I i I i IJ ij J j K k k L l L l L l L l L l N n N n N n n N n "
           "O o O o O o OE oe R r R r R r S s S s S s S s T t T t T t U u U u U u U u U u U u "
           "W w Y y Y Z z Z z Z z s"},
    {U'Α', "A B G D E Z I Th I K L M N X O P R S S T Y F Ch Ps O I Y a e i i y "
           "a b g d e z i th i k l m n x o p r s s t y f ch ps o i y o y o"},
    {U'Ѐ', "E Yo Dj G Ye Dz I Yi J Lj Nj C K I U Dz "
           "A B V G D E Zh Z I Y K L M N O P R S T U F Kh Ts Ch Sh Shch  Y  E Yu Ya "
           "a b v g d e zh z i y k l m n o p r s t u f kh ts ch sh shch  y  e yu ya "
           "e yo dj g ye dz i yi j lj nj c k i u dz"},
    {U'₀', "0 1 2 3 4 5 6 7 8 9"},
};

/// Signs that carry meaning in a label. Longer ones come first.
constexpr std::pair<const char *, const char *> kSpokenSigns[] = {
    {"->", "_to_"}, {"<-", "_from_"},  {"<=", "_le_"},   {">=", "_ge_"}, {"!=", "_ne_"},
    {"==", "_eq_"}, {"<<", "_shl_"},   {">>", "_shr_"},  {"<", "_lt_"},  {">", "_gt_"},
    {"=", "_eq_"},  {"+", "_plus_"},   {"*", "_times_"}, {"&", "_and_"}, {"|", "_or_"},
    {"^", "_xor_"}, {"~", "_not_"},    {"!", "_not_"},   {"¬", "_not_"}, {"'", "_n_"},
    {"’", "_n_"},   {"\u0305", "_n_"}, {"→", "_to_"},    {"⊕", "_xor_"},
};

std::string spellCodePoint(char32_t letter) {
  for (const Alphabet &alphabet : kAlphabets) {
    StringRef rest = letter >= alphabet.first ? alphabet.spellings : "";
    for (char32_t at = alphabet.first; at < letter && !rest.empty(); ++at)
      rest = rest.split(' ').second;
    if (!rest.empty())
      return rest.split(' ').first.str();
  }
  if (letter >= 0x300 && letter < 0x370) // a combining accent
    return "";
  const bool isPunctuation = letter < U'À' || (letter >= 0x2000 && letter < 0x3040);
  return isPunctuation ? "_" : "_u" + llvm::utohexstr(letter) + "_";
}

/// Takes one letter or sign off the front of `rest`.
std::string spellNext(StringRef &rest) {
  for (auto [sign, word] : kSpokenSigns)
    if (rest.consume_front(sign))
      return word;
  const llvm::UTF8 *next = rest.bytes_begin();
  llvm::UTF32 letter = 0;
  if (llvm::convertUTF8Sequence(&next, rest.bytes_end(), &letter, llvm::strictConversion))
    next = rest.bytes_begin() + 1;
  rest = rest.drop_front(next - rest.bytes_begin());
  return spellCodePoint(letter);
}

} // namespace

std::string legalIdentifier(StringRef label, StringRef fallback) {
  std::string name;
  auto append = [&](StringRef letters) {
    for (const char letter : letters)
      if (letter != '_' || (!name.empty() && name.back() != '_'))
        name += letter;
  };
  StringRef rest = label.trim();
  if (rest.consume_front("/"))
    append("not_");
  while (!rest.empty() && name.size() < kMaxIdentifierLength) {
    if (llvm::isAlnum(rest.front())) {
      name += rest.front();
      rest = rest.drop_front();
    } else {
      append(spellNext(rest));
    }
  }
  if (!name.empty() && name.back() == '_')
    name.pop_back();
  if (name.empty())
    return fallback.str();
  if (llvm::isDigit(name.front()))
    name.insert(0, "n");
  return isReservedWord(name) ? name + "_" : name;
}

std::string IdentifierScope::claim(StringRef label, StringRef fallback) {
  const std::string stem = legalIdentifier(label, fallback);
  std::string name = stem;
  while (!reserve(name))
    name = (StringRef(stem).rtrim('_') + "_" + llvm::Twine(++lastSuffix[stem])).str();
  return name;
}

std::vector<std::string> IdentifierScope::claimAll(ArrayRef<StringRef> labels, StringRef fallback) {
  std::vector<std::string> names(labels.size());
  for (auto [name, label] : llvm::zip(names, labels))
    if (legalIdentifier(label) == label && reserve(label))
      name = label.str();
  for (auto [name, label] : llvm::zip(names, labels))
    if (name.empty())
      name = claim(label, fallback);
  return names;
}

InterfaceNames interfaceNames(StringRef circuit, ArrayRef<StringRef> portNames) {
  IdentifierScope scope;
  InterfaceNames names{legalIdentifier(circuit, "circuit"), scope.claimAll(portNames, "pin")};
  if (!scope.reserve(names.module))
    names.module = scope.claim(names.module + "_circuit");
  return names;
}

InterfaceNames interfaceNames(const Module &module) {
  SmallVector<StringRef> portNames;
  for (const ModulePort &port : module.ports)
    portNames.push_back(port.name);
  return interfaceNames(module.name, portNames);
}

} // namespace gatec
