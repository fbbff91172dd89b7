#pragma once

#include "passes/cmos/StageNetwork.h"

namespace gatec::cmos {

/// A network cut into parts that can be edited side by side. Each reads only those before it, and
/// keeps the functions of the nets that later ones read.
class Bands {
public:
  Bands(const StageNetwork &network, size_t count, Random &random);

  size_t size() const { return bands.size(); }
  const StageNetwork &operator[](size_t index) const { return bands[index].network; }
  /// Takes an edited band, unless it has merged some of its outputs.
  void offer(size_t index, StageNetwork edited);
  StageNetwork joined() const;

private:
  struct Band {
    StageNetwork network;
    /// The nets of the whole network that are its sources and its outputs.
    Bits inputs;
    Bits outputs;
  };

  Band cut(ArrayRef<Signal> nets, ArrayRef<size_t> bandOf) const;

  const StageNetwork &whole;
  std::vector<Band> bands;
};

} // namespace gatec::cmos
