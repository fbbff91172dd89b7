#pragma once

#include "frontend/logisim/Layout.h"
#include "ir/Builder.h"

namespace gatec::logisim {

/// Turns the nets of a sheet into cells. Parts read and drive bundles in any order; finish() then
/// builds each bundle from as few and as wide pieces of its drivers as it can.
class NetValues {
public:
  NetValues(const Layout &layout, Builder &builder);

  Value read(unsigned bundle);
  void drive(unsigned bundle, Value value);
  /// `to` is one bit wide.
  void pull(unsigned bundle, Word to);
  void finish();

private:
  /// One bit of a cell.
  struct Source {
    Value value = kNoValue;
    unsigned bit = 0;

    bool follows(Source other) const {
      return value == other.value && (value == kNoValue || bit == other.bit + 1);
    }
  };

  struct Net {
    SmallVector<Source, 1> drivers;
    /// '0', '1' or 'E', or 'x' for none.
    char pull = 'x';
    /// What the drivers and the pull come to.
    Source result;

    /// Whether one cell can work out both this net and the one before it.
    bool continues(const Net &before) const;
  };

  void resolve(unsigned bundle);
  Value combine(const Net &first, unsigned width);
  Value assemble(unsigned bundle);

  const Layout &layout;
  Builder &builder;
  std::vector<Net> nets;
  /// The Wire cell of each bundle that is read.
  std::vector<Value> wires;
  std::vector<std::pair<unsigned, PartId>> drivenBundles;
};

} // namespace gatec::logisim
