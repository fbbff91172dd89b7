#pragma once

#include "frontend/logisim/Geometry.h"
#include "frontend/logisim/Project.h"

namespace gatec::logisim {

/// Reads a component's attributes. Each call gives the default, and refuses a value that Logisim
/// would not take.
class Settings {
public:
  Settings(Sheet sheet, const Component &component) : sheet(sheet), component(component) {}

  const Sheet sheet;
  const Component &component;

  const Version &version() const { return sheet.project->version; }
  Place place() const { return sheet.place(component.location); }

  StringRef text(StringRef name, StringRef otherwise = {}) const {
    return component.attributes.get(name, otherwise);
  }
  bool flag(StringRef name, bool otherwise) const;
  int number(StringRef name, int otherwise, int least, int most) const;
  /// A decimal or `0x` number, which may be negative.
  uint64_t bits(StringRef name, uint64_t otherwise) const;
  unsigned width(unsigned otherwise, StringRef name = "width") const;
  /// One of `options`, by default the first.
  StringRef choice(StringRef name, std::initializer_list<StringRef> options) const;
  Facing facing(Facing otherwise = Facing::East) const;

  [[noreturn]] void refuseValue(StringRef name) const;
  /// `why` goes on from `the Adder "low" `.
  [[noreturn]] void refuse(StringRef why) const;
};

} // namespace gatec::logisim
