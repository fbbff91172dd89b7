#include "tests/passes/cmos/SwitchRules.h"

#include <catch2/catch.hpp>

namespace gatec::test {
namespace {

constexpr uint64_t kEveryRow = ~uint64_t{0};

/// Conducts from one net to another on some rows.
struct Conductor {
  Net from;
  Net to;
  uint64_t rows;
};

std::vector<uint64_t> rowsReaching(Net start, const std::vector<Conductor> &conductors, size_t nets,
                                   size_t hops) {
  std::vector<uint64_t> reached(nets), before;
  reached[start] = kEveryRow;
  for (; hops > 0 && reached != before; --hops) {
    before = reached;
    for (const Conductor &conductor : conductors)
      reached[conductor.to] |= before[conductor.from] & conductor.rows;
  }
  return reached;
}

class SwitchSimulator {
public:
  SwitchSimulator(const TransistorNetwork &network, const Technology &technology)
      : network(network), technology(technology), values(network.netNames.size()) {
    values[kGround] = 0;
    values[kSupply] = kEveryRow;
  }

  bool isReady(const Stage &stage) const {
    return llvm::all_of(stage, [&](uint32_t at) { return values[network.devices[at].gate]; });
  }

  /// Gives a value to each net of the stage that is always driven.
  void settle(const Stage &stage) {
    std::vector<Conductor> down, up, all;
    for (const uint32_t at : stage) {
      const Device &device = network.devices[at];
      const bool isN = device.kind == Device::Kind::Nmos;
      const uint64_t on = isN ? *values[device.gate] : ~*values[device.gate];
      for (std::vector<Conductor> *list : {isN ? &down : &up, &all})
        list->insert(list->end(),
                     {{device.drain, device.source, on}, {device.source, device.drain, on}});
      all.push_back(isN ? Conductor{device.source, device.drain, kEveryRow}
                        : Conductor{device.drain, device.source, kEveryRow});
    }
    REQUIRE(rowsReaching(kSupply, all, values.size(), all.size())[kGround] == 0);
    const auto low = rowsReaching(kGround, down, values.size(), technology.seriesDown);
    const auto high = rowsReaching(kSupply, up, values.size(), technology.seriesUp);
    for (const uint32_t at : stage)
      if (const Net net = network.devices[at].drain; (low[net] | high[net]) == kEveryRow)
        values[net] = high[net];
  }

  const TransistorNetwork &network;
  const Technology &technology;
  std::vector<std::optional<uint64_t>> values;
};

} // namespace

std::vector<uint64_t> simulateSwitches(const MappedLogic &logic, const Technology &technology,
                                       ArrayRef<uint64_t> sources) {
  TransistorNetwork network;
  std::vector<Net> inputs(sources.size());
  for (Net &input : inputs)
    input = network.addNet();
  const std::vector<Net> nets = logic.addTo(network, inputs);
  REQUIRE(network.devices.size() == logic.transistorCount());

  SwitchSimulator simulator(network, technology);
  for (auto [input, rows] : llvm::zip(inputs, sources))
    simulator.values[input] = rows;
  for (std::vector<Stage> waiting = network.stages(); !waiting.empty();) {
    const auto ready =
        llvm::find_if(waiting, [&](const Stage &it) { return simulator.isReady(it); });
    REQUIRE(ready != waiting.end());
    simulator.settle(*ready);
    waiting.erase(ready);
  }

  std::vector<uint64_t> sinks;
  for (const Net sink : logic.sinks) {
    REQUIRE(simulator.values[nets[sink]].has_value());
    sinks.push_back(*simulator.values[nets[sink]]);
  }
  return sinks;
}

} // namespace gatec::test
