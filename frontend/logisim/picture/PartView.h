#pragma once

#include "frontend/logisim/Settings.h"
#include "frontend/logisim/picture/DrawSheet.h"
#include "frontend/logisim/picture/Pen.h"

namespace gatec::logisim {

/// One part, and the means to draw it.
struct PartView : Settings {
  PartView(const Layout &layout, unsigned part, BundleValues values, Picture::Item &item);

  const Layout &layout;
  const StringRef kind;
  const Bounds bounds;
  const ArrayRef<PartPort> ports;
  const BundleValues values;
  /// One pen works from the part's location and turns with it. The other works on the sheet.
  const Pen pen, sheetPen;

  std::optional<Word> valueAt(const PartPort &port) const {
    return values.empty() ? std::nullopt : values[port.bundle];
  }
  /// The part's outline, for `pen`.
  Bounds outline() const { return turn(bounds + (Point{} - pen.origin), Facing::East, pen.facing); }
  /// The edge of the part on which a port lies.
  Facing edgeOf(const PartPort &port) const;
  /// Writes just inside the part from a port, and upright along the top and bottom if asked.
  void nameBeside(const PartPort &port, StringRef name, Font font, double inset = 4) const;
  /// The size and weight in an attribute such as "SansSerif bold 12".
  Font font(StringRef attribute) const;
};

/// Logisim's colour for a wire: by its value if it has one bit, and otherwise black.
Colour colourOfWire(std::optional<Word> value, unsigned width);
/// Reads "#rrggbb".
Colour parseColour(StringRef text, Colour otherwise);

// Each returns false if the part is not of its kind.
bool drawGate(const PartView &part);
bool drawWiringPart(const PartView &part);
bool drawDevice(const PartView &part);
/// Any other built-in part.
void drawBox(const PartView &part);
void drawSubcircuit(const PartView &part, const Circuit &circuit, const Appearance &appearance);

} // namespace gatec::logisim
