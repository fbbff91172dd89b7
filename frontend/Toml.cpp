#include "frontend/Toml.h"

#include "ir/Limits.h"
#include "ir/portable/TableLines.h"

#include <llvm/ADT/StringExtras.h>

#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include <map>

namespace gatec {

static TomlValue convertToml(const toml::node &node, StringRef key, StringRef path) {
  using Kind = TomlValue::Kind;
  TomlValue value{.key = key.str(),
                  .place = {.file = path.str(), .line = node.source().begin.line}};
  if (const toml::table *table = node.as_table()) {
    std::map<toml::source_position, SmallVector<TomlValue, 0>> inFileOrder;
    for (const auto &[name, child] : *table)
      inFileOrder[name.source().begin].push_back(convertToml(child, name.str(), path));
    for (auto &entry : inFileOrder)
      llvm::move(entry.second, std::back_inserter(value.children));
  } else if (const toml::array *array = node.as_array()) {
    value.kind = Kind::Array;
    for (const toml::node &child : *array)
      value.children.push_back(convertToml(child, key, path));
  } else if (node.is_string()) {
    value.kind = Kind::String;
    value.text = node.as_string()->get();
  } else if (node.is_integer()) {
    value.kind = Kind::Integer;
    value.whole = node.as_integer()->get();
  } else if (node.is_floating_point()) {
    value.kind = Kind::Real;
    value.real = node.as_floating_point()->get();
  } else if (node.is_boolean()) {
    value.kind = Kind::Boolean;
    value.whole = node.as_boolean()->get();
  } else {
    value.kind = Kind::Date;
  }
  return value;
}

/// What follows the string that `text` starts with.
static StringRef afterTomlString(StringRef text) {
  const char quote = text.front();
  const StringRef ending = text.take_front(text.startswith(std::string(3, quote)) ? 3 : 1);
  text = text.drop_front(ending.size());
  while (!text.empty() && !text.startswith(ending))
    text = text.substr(quote == '"' && text.front() == '\\' ? 2 : 1);
  return text.ltrim(quote);
}

/// toml++ limits the nesting of brackets, but recurses without limit on a key such as a.b.c.
static void checkDottedKeys(StringRef text, StringRef path) {
  unsigned dots = 0;
  for (StringRef rest = text; !rest.empty();) {
    const char next = rest.front();
    dots = next == '\n' ? 0 : dots + (next == '.');
    if (dots > kMaxNesting)
      fail("too-deep",
           {.file = path.str(), .line = unsigned(text.drop_back(rest.size()).count('\n') + 1)},
           formatv("keys nest over {0} deep", kMaxNesting));
    rest = next == '#'                   ? rest.substr(rest.find('\n'))
           : next == '"' || next == '\'' ? afterTomlString(rest)
                                         : rest.drop_front();
  }
}

TomlValue parseToml(StringRef text, StringRef path, int64_t version) {
  checkDottedKeys(text, path);
  if (hasZeroByte(text))
    fail("bad-toml", {path.str()}, kNotText);
  TomlValue root;
  try {
    root = convertToml(toml::parse(std::string_view(text)), "", path);
  } catch (const toml::parse_error &error) {
    fail("bad-toml", {.file = path.str(), .line = error.source().begin.line},
         std::string(error.description()));
  }
  const TomlValue *format = root.find("format");
  if (!format)
    fail("format-version", {path.str()},
         formatv("the file must start with the line: format = {0}", version));
  if (format->integer() != version)
    fail("format-version", format->place,
         formatv("this gatec reads format {0}, not {1}", version, format->whole));
  return root;
}

void TomlValue::reject(StringRef expected) const {
  fail("bad-value", place, formatv("\"{0}\" must be {1}", key, expected));
}

const std::string &TomlValue::string() const {
  if (kind != Kind::String)
    reject("text in quotes");
  return text;
}

int64_t TomlValue::integer() const {
  if (kind != Kind::Integer)
    reject("a whole number");
  return whole;
}

double TomlValue::number() const {
  if (kind != Kind::Integer && kind != Kind::Real)
    reject("a number");
  return kind == Kind::Real ? real : whole;
}

bool TomlValue::boolean() const {
  if (kind != Kind::Boolean)
    reject("true or false");
  return whole;
}

ArrayRef<TomlValue> TomlValue::array() const {
  if (kind != Kind::Array)
    reject("a list in square brackets");
  return children;
}

std::vector<std::string> TomlValue::strings() const {
  if (kind != Kind::Array)
    return {string()};
  std::vector<std::string> result;
  result.reserve(children.size());
  for (const TomlValue &child : children)
    result.push_back(child.string());
  return result;
}

ArrayRef<TomlValue> TomlValue::table() const {
  if (kind != Kind::Table)
    reject("a table");
  return children;
}

const TomlValue *TomlValue::find(StringRef name) const {
  for (const TomlValue &child : table())
    if (child.key == name)
      return &child;
  return nullptr;
}

const TomlValue &TomlValue::require(StringRef name) const {
  if (const TomlValue *child = find(name))
    return *child;
  fail("missing-key", place, formatv("the key \"{0}\" is missing", name));
}

void TomlValue::allowOnly(ArrayRef<StringRef> names) const {
  for (const TomlValue &child : table())
    if (!llvm::is_contained(names, child.key))
      fail("unknown-key", child.place, "unknown key \"" + child.key + "\"",
           {{"the keys here are " + llvm::join(names, ", ")}});
}

} // namespace gatec
