#pragma once

// Each family of built-in parts. Libraries.cpp lists the families.

#include "frontend/logisim/PartBuilder.h"

namespace gatec::logisim {

ArrayRef<PartType> wiringParts();
ArrayRef<PartType> gateParts();
ArrayRef<PartType> plexerParts();
ArrayRef<PartType> arithmeticParts();
ArrayRef<PartType> multiplyingParts();
ArrayRef<PartType> bitParts();
ArrayRef<PartType> flipFlopParts();
ArrayRef<PartType> registerParts();
ArrayRef<PartType> memoryParts();
ArrayRef<PartType> inputParts();
ArrayRef<PartType> displayParts();
ArrayRef<PartType> logicArrayParts();
/// These share names with other parts, and are found only in their own library.
ArrayRef<PartType> cornellParts();
ArrayRef<PartType> floatParts();
ArrayRef<PartType> ttlParts();
ArrayRef<PartType> bfhParts();

/// The body of every arithmetic part.
constexpr Bounds kArithmeticBody{-40, -20, 40, 40};

/// Whether an arithmetic part works in two's complement.
inline bool isSigned(const Settings &part, bool otherwise) {
  return part.choice("mode", {otherwise ? "twosComplement" : "unsigned", "twosComplement",
                              "unsigned"}) != "unsigned";
}

bool isOutputPin(const Settings &pin);
/// Whether an input pin of a subcircuit is given 0, and not x, where its port is left unwired.
bool isZeroWhenUnwired(const Settings &pin);

} // namespace gatec::logisim
