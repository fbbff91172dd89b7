#pragma once

// Names that are legal in Verilog, SystemVerilog and C++ at once, so that every output agrees.

#include "ir/Netlist.h"

#include <llvm/ADT/StringMap.h>

namespace gatec {

/// A keyword of one of those languages, a common C macro, or a word that Verilator warns of.
bool isReservedWord(StringRef word);

/// Spells a label in ASCII letters, digits and single underscores, starting with a letter:
/// "carry in" gives carry_in, "A<B" A_lt_B, "größe" grosse and "input" input_. A label with
/// nothing to spell gives `fallback`.
std::string legalIdentifier(StringRef label, StringRef fallback = "unnamed");

/// Hands out the identifiers of one scope, each only once.
class IdentifierScope {
public:
  /// The legal form of `label`, with "_2", "_3" and so on added if that is taken.
  std::string claim(StringRef label, StringRef fallback = "unnamed");
  /// One for each label. Those that need no change are served first, so they keep their spelling.
  std::vector<std::string> claimAll(ArrayRef<StringRef> labels, StringRef fallback = "unnamed");
  /// Keeps an identifier from being handed out. Returns false if it was taken already.
  bool reserve(StringRef identifier) { return lastSuffix.try_emplace(identifier, 1).second; }
  bool isTaken(StringRef identifier) const { return lastSuffix.count(identifier); }

private:
  llvm::StringMap<unsigned> lastSuffix;
};

/// What Verilog, C++ and `info --json` call a circuit and its ports.
struct InterfaceNames {
  /// Differs from every port's identifier.
  std::string module;
  /// In port order.
  std::vector<std::string> ports;
};

InterfaceNames interfaceNames(StringRef circuit, ArrayRef<StringRef> portNames);
InterfaceNames interfaceNames(const Module &module);

} // namespace gatec
