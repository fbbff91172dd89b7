#pragma once

#include "driver/Load.h"

namespace gatec {

class LogisimFile;

struct PictureOptions {
  /// Those whose place is on the circuit are ringed and numbered, and listed under it.
  std::vector<Diagnostic> marks;
  /// If given, wires and pins show the values that they settle to from power-up, with these inputs
  /// set, by port name, and the others at rest.
  std::optional<std::map<std::string, Word>> inputs;
};

/// A Logisim circuit as an `<svg>` element, fit for a file or for a place in an HTML page. Without
/// `inputs`, it draws even a circuit that does not compile.
std::string drawSvg(const DesignSource &source, const PictureOptions &options = {});
/// The same for the `top` of a file that is open already.
std::string drawSvg(LogisimFile &file, const PictureOptions &options);

/// Reads settings such as "a=1,b=0x3f" for the inputs among `ports`.
std::map<std::string, Word> parseInputSettings(StringRef text, ArrayRef<ModulePort> ports);

} // namespace gatec
