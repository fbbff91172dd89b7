#pragma once

// Each family of built-in parts. Libraries.cpp lists the families.

#include "frontend/logisim/PartBuilder.h"

namespace gatec::logisim {

ArrayRef<PartType> wiringParts();
ArrayRef<PartType> gateParts();
ArrayRef<PartType> plexerParts();
ArrayRef<PartType> arithmeticParts();
ArrayRef<PartType> flipFlopParts();
ArrayRef<PartType> registerParts();
ArrayRef<PartType> memoryParts();
ArrayRef<PartType> inputOutputParts();

} // namespace gatec::logisim
