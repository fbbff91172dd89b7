#pragma once

#include "backends/play/Widget.h"
#include "driver/Load.h"

namespace gatec {

/// The pins, controls, displays and notes of a design, with the places and colours that they have
/// in a Logisim drawing. Those of any other design are listed, with the inputs on the left.
std::vector<play::Widget> panelOf(const DesignSource &source, const Design &design);

} // namespace gatec
