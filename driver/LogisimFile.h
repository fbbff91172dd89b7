#pragma once

#include "driver/Load.h"
#include "frontend/logisim/Libraries.h"

namespace gatec {

bool isLogisimFile(const DesignSource &source);

/// A .circ file as it is drawn, with the libraries that it uses.
class LogisimFile {
public:
  /// Refuses any other kind of design.
  explicit LogisimFile(const DesignSource &source);
  LogisimFile(const LogisimFile &) = delete;
  LogisimFile &operator=(const LogisimFile &) = delete;

  /// The verified design of one of its circuits, or else of `top`.
  Design compile(StringRef circuit = {});

  logisim::Project project;
  logisim::Libraries libraries;
  /// The circuit that the source names.
  logisim::Sheet top;
};

} // namespace gatec
