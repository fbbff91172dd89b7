#include "frontend/kicad/LabelText.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec::kicad {

constexpr size_t kMaxBusMembers = 4096;

std::string modernOverbars(StringRef text) {
  if (text == "~" || !text.contains('~') || text.contains("~{"))
    return text.str();
  std::string result;
  bool inOverbar = false;
  for (size_t index = 0; index < text.size(); ++index) {
    if (text.substr(index).startswith("~~")) {
      result += text[index++];
    } else if (text[index] == '~') {
      result += inOverbar ? "}" : "~{";
      inOverbar = !inOverbar;
    } else {
      if (inOverbar && StringRef(" })").contains(text[index])) {
        result += '}';
        inOverbar = false;
      }
      result += text[index];
    }
  }
  return inOverbar ? result + "}" : result;
}

/// Whether the brace at `index` opens an overbar, a subscript, a superscript or a variable.
static bool opensMarkup(StringRef text, size_t index) {
  return text[index] == '{' && index > 0 && StringRef("~_^$").contains(text[index - 1]);
}

std::string unescapeLabel(StringRef text) {
  static constexpr std::pair<const char *, char> kEscapes[] = {
      {"{slash}", '/'}, {"{backslash}", '\\'}, {"{dblquote}", '"'}, {"{quote}", '\''},
      {"{lt}", '<'},    {"{gt}", '>'},         {"{bar}", '|'},      {"{colon}", ':'},
      {"{comma}", ','}, {"{space}", ' '},      {"{dollar}", '$'},   {"{tab}", '\t'}};
  std::string result;
  for (size_t index = 0; index < text.size(); ++index) {
    result += text[index];
    if (text[index] == '{' && !opensMarkup(text, index))
      for (const auto &[spelling, character] : kEscapes)
        if (text.substr(index).startswith(spelling)) {
          result.back() = character;
          index += StringRef(spelling).size() - 1;
          break;
        }
  }
  return result;
}

std::string expandVariables(StringRef text,
                            function_ref<std::optional<std::string>(StringRef)> lookup) {
  std::string result;
  while (true) {
    const size_t start = text.find("${");
    const size_t end = text.find('}', start);
    if (end == StringRef::npos)
      return result + text.str();
    result += text.substr(0, start);
    result += lookup(text.slice(start + 2, end)).value_or(text.slice(start, end + 1).str());
    text = text.substr(end + 1);
  }
}

std::string plainLabel(StringRef text) {
  std::string result;
  unsigned open = 0;
  for (size_t index = 0; index < text.size(); ++index) {
    if (opensMarkup(text, index)) {
      ++open;
      if (result.back() != '~')
        result.pop_back();
    } else if (text[index] == '}' && open) {
      --open;
    } else {
      result += text[index];
    }
  }
  return result;
}

LabelShape parseLabelShape(StringRef text) {
  if (text.equals_insensitive("input") || text == "I")
    return LabelShape::Input;
  return text.equals_insensitive("output") || text == "O" ? LabelShape::Output : LabelShape::Other;
}

static void checkBusWidth(size_t width, StringRef text, StringRef file) {
  if (width > kMaxBusMembers)
    fail("too-large", {file.str()},
         formatv("the bus \"{0}\" has over {1} members", text, kMaxBusMembers));
}

static std::optional<BusLabel> parseVectorBus(StringRef text, StringRef file) {
  const StringRef prefix = text.split('[').first;
  StringRef rest = text.substr(prefix.size());
  uint32_t first = 0;
  uint32_t last = 0;
  if (!rest.consume_front("[") || rest.consumeInteger(10, first) || !rest.consume_front("..") ||
      rest.consumeInteger(10, last) || !rest.consume_front("]") || !rest.ltrim("}+-PN").empty() ||
      first == last)
    return std::nullopt;
  for (size_t index = 0; index < prefix.size(); ++index)
    if (prefix[index] == ' ' || (prefix[index] == '{' && !opensMarkup(prefix, index)))
      return std::nullopt;
  if (first > last)
    std::swap(first, last);
  checkBusWidth(size_t{last} - first + 1, text, file);
  BusLabel bus{true, prefix.str()};
  for (uint64_t index = first; index <= last; ++index)
    bus.members.push_back(formatv("{0}{1}{2}", prefix, index, rest));
  return bus;
}

static void addGroupMember(StringRef member, StringRef file, BusLabel &bus) {
  if (const std::optional<BusLabel> vector = parseVectorBus(member, file))
    llvm::append_range(bus.members, vector->members);
  else
    bus.members.push_back(member.str());
  checkBusWidth(bus.members.size(), member, file);
}

/// The position of the next brace that is not markup, or the end of the text.
static size_t findGroupBrace(StringRef text, size_t from) {
  for (unsigned depth = 0; from < text.size(); ++from)
    if (opensMarkup(text, from))
      ++depth;
    else if (text[from] == '{' || (text[from] == '}' && depth-- == 0))
      break;
  return from;
}

std::optional<BusLabel> parseBusLabel(StringRef text, const BusAliases &aliases, StringRef file) {
  if (std::optional<BusLabel> vector = parseVectorBus(text, file))
    return vector;
  // KiCad ignores whatever follows the first group.
  const size_t open = findGroupBrace(text, 0);
  const size_t close = findGroupBrace(text, open + 1);
  const StringRef prefix = text.substr(0, open);
  if (close >= text.size() || text[open] != '{' || text[close] != '}' ||
      prefix.find_first_of(" []") != StringRef::npos)
    return std::nullopt;
  BusLabel bus{false, prefix.empty() ? "" : prefix.str() + "."};
  SmallVector<StringRef> members;
  llvm::SplitString(text.slice(open + 1, close), members, " ,");
  for (StringRef member : members) {
    if (const auto alias = aliases.find(member); alias != aliases.end())
      for (const std::string &inner : alias->second)
        addGroupMember(unescapeLabel(inner), file, bus);
    else
      addGroupMember(member, file, bus);
  }
  return bus;
}

std::optional<std::string> intendedBusLabel(StringRef text) {
  auto [prefix, rest] = text.split('[');
  unsigned first = 0;
  unsigned last = 0;
  if (rest.consumeInteger(10, first) || !rest.consume_front(":") || rest.consumeInteger(10, last) ||
      rest != "]")
    return std::nullopt;
  return formatv("{0}[{1}..{2}]", prefix, first, last).str();
}

} // namespace gatec::kicad
