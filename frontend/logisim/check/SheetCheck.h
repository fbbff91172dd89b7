#pragma once

#include "frontend/logisim/Layout.h"

#include <map>
#include <set>

namespace gatec::logisim {

/// For each circuit, the numbers of its ports that must be wired where it is used.
using NeededPorts = std::map<const Circuit *, std::set<unsigned>>;

/// What the checks of one sheet share.
struct SheetCheck {
  SheetCheck(const Layout &layout, NeededPorts &needed, std::vector<Diagnostic> &findings);

  const Layout &layout;
  NeededPorts &needed;
  std::vector<Diagnostic> &findings;
  /// For each net, how many parts drive or pull it.
  std::vector<unsigned> drivers;
  /// The nets whose lack of a driver has been reported, under its likeliest cause.
  std::vector<bool> explained;

  const Component &component(unsigned part) const { return layout.sheet.circuit->components[part]; }
  bool isDriven(unsigned bundle) const;
  void explain(unsigned bundle);
  Note noteAt(Point point, std::string message) const {
    return {std::move(message), layout.sheet.place(point)};
  }
  void warn(StringRef code, Point point, std::string message, std::vector<Note> notes = {});
};

void checkTunnels(SheetCheck &sheet);
void checkOpenInputs(SheetCheck &sheet);
/// Fills in the sheet's own entry of `needed`.
void findNeededPorts(SheetCheck &sheet, const Appearance &appearance);

} // namespace gatec::logisim
