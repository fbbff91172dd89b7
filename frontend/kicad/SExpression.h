#pragma once

#include "ir/Diagnostic.h"

namespace gatec::kicad {

/// An atom, or a list such as `(at 10 20)`. A list's descendants lie right after it in one array,
/// and all text points into the file, so reading allocates almost nothing.
class Expression {
public:
  class Iterator {
  public:
    explicit Iterator(const Expression *at) : at(at) {}
    const Expression &operator*() const { return *at; }
    void operator++() { at += at->span; }
    bool operator==(const Iterator &) const = default;

  private:
    const Expression *at;
  };

  /// An atom's text with its escapes left in, or a list's first word.
  StringRef word() const { return {start, length}; }
  std::string text() const;
  bool is(StringRef head) const { return list && word() == head; }
  bool isAtom() const { return !list; }

  /// The items after a list's first word.
  Iterator begin() const { return Iterator(this + 1); }
  Iterator end() const { return Iterator(this + span); }
  /// These two give an empty atom for what is not there.
  const Expression &operator[](unsigned index) const;
  const Expression &find(StringRef head) const;
  /// The text in `(head text)`.
  std::string get(StringRef head) const { return find(head)[0].text(); }
  /// Whether the list holds `name`, `(name)` or `(name yes)`.
  bool hasFlag(StringRef name) const;

private:
  friend class ExpressionFile;
  static const Expression kAbsent;

  const char *start = nullptr;
  uint32_t length : 31 = 0;
  uint32_t list : 1 = false;
  uint32_t span = 1;
};

class ExpressionFile {
public:
  /// Refuses a file that is not one list starting with `head`; `what` names the kind of file
  /// wanted. `text` must outlive this object.
  ExpressionFile(StringRef text, StringRef path, StringRef head, StringRef what);

  const Expression &root() const { return items.front(); }
  Place placeOf(const Expression &item) const { return placeAt(item.start); }

private:
  void parse(const char *at);
  /// Returns where the atom ends.
  const char *readAtom(const char *at, Expression &item) const;
  Place placeAt(const char *at) const;

  StringRef text;
  std::string path;
  std::vector<Expression> items;
};

/// Drops a byte-order mark and leading blanks.
StringRef skipPreamble(StringRef text);

/// Refuses a file that is not `what`, saying what it appears to be.
[[noreturn]] void refuseFileKind(StringRef text, StringRef path, StringRef what);

} // namespace gatec::kicad
