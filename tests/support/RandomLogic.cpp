#include "tests/support/RandomLogic.h"

#include <random>

namespace gatec::test {

LogicGraph randomLogic(unsigned seed, unsigned inputs, unsigned gates, unsigned outputs) {
  std::mt19937 random(seed);
  LogicGraph graph;
  Bits pool = graph.addInput({.width = inputs});
  auto any = [&] {
    const Signal signal = pool[random() % pool.size()];
    return signal.invertedIf(random() % 2);
  };
  for (unsigned gate = 0; gate < gates; ++gate) {
    const Signal a = any(), b = any(), c = any();
    pool.push_back(gate % 3 == 0   ? graph.addXor(a, b)
                   : gate % 3 == 1 ? graph.addMux(a, b, c)
                                   : graph.addAnd(a, b));
  }
  Bits bits{Signal::constant(true), ~pool.front()};
  bits.insert(bits.end(), pool.end() - outputs, pool.end());
  graph.addOutput({}, bits);
  return graph;
}

} // namespace gatec::test
