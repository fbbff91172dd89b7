#pragma once

#include "passes/cmos/StageNetwork.h"

namespace gatec::cmos {

/// A few neighbouring gates of a network, and the fringe of others that edits to them have changed.
class Region {
public:
  /// Grows a new region of up to `size` gates from a random one.
  void draw(const StageNetwork &network, size_t size, Random &random);
  /// Takes in what the network's open edit has added and changed. Does nothing before `draw`.
  void follow(const StageNetwork &network);

  size_t size() const { return core.size(); }
  /// The node may have been dropped from the network since.
  uint32_t pick(bool withFringe, Random &random) const;

private:
  enum Role : uint8_t { Outside, Fringe, Core };

  void enter(const StageNetwork &network, uint32_t node, Role role);

  std::vector<uint32_t> core;
  std::vector<uint32_t> fringe;
  /// By node.
  std::vector<Role> roles;
};

} // namespace gatec::cmos
