#pragma once

#include "ir/Diagnostic.h"

namespace gatec {

/// A value in a TOML file. Each accessor refuses a value of another type, naming its key and line.
struct TomlValue {
  enum class Kind : uint8_t { Table, Array, String, Integer, Real, Boolean, Date };

  Kind kind = Kind::Table;
  /// An array's elements carry the array's key.
  std::string key;
  Place place;
  std::string text;
  int64_t whole = 0;
  double real = 0;
  /// In the order of the file.
  std::vector<TomlValue> children;

  const std::string &string() const;
  int64_t integer() const;
  /// An integer or a real.
  double number() const;
  bool boolean() const;
  ArrayRef<TomlValue> array() const;
  /// An array of strings, or one string alone.
  std::vector<std::string> strings() const;
  ArrayRef<TomlValue> table() const;

  /// Null if this table lacks the key.
  const TomlValue *find(StringRef name) const;
  const TomlValue &require(StringRef name) const;
  /// Refuses a table that has any other key.
  void allowOnly(ArrayRef<StringRef> names) const;
  [[noreturn]] void reject(StringRef expected) const;
};

/// Refuses a file that does not say `format = version`. `path` is only for messages.
TomlValue parseToml(StringRef text, StringRef path, int64_t version);

} // namespace gatec
