#include "passes/cmos/StageNetwork.h"

#include <catch2/catch.hpp>

namespace gatec::test {

TEST_CASE("Merging a gate away leaves no stage that reads it", "[cmos]") {
  using cmos::StageNetwork;
  StageNetwork network(3, Technology{}, {});
  const Signal x = StageNetwork::source(0), y = StageNetwork::source(1);
  auto nand = [&](Signal a, Signal b) {
    const Signal net = network.addNode();
    REQUIRE(network.define(
        net, cmos::Formula::join(cmos::Connective::And, cmos::Formula(a), cmos::Formula(b))));
    network.commit();
    return net;
  };
  // Once `gate` is x, `constant` is 1, and `copy` is `gate` again.
  const Signal gate = nand(y, StageNetwork::source(2));
  const Signal constant = nand(~gate, x);
  const Signal copy = nand(constant, ~gate);
  network.addOutput(nand(copy, y));
  network.commit();

  if (!network.define(gate, cmos::Formula(~x)))
    network.rollBack();
  for (const Signal net : network.stagesInOrder())
    network.pullDown(net).forEachLeaf([&](Signal leaf) { CHECK(network.exists(leaf)); });
}

} // namespace gatec::test
