#include "passes/recover/Recover.h"

#include "passes/recover/Partition.h"
#include "passes/recover/Unflatten.h"

namespace gatec::recover {
namespace {

class StageBuilder {
public:
  StageBuilder(Surroundings &surroundings, const StagePlan &stage)
      : surroundings(surroundings), circuit(surroundings.circuit), builder(surroundings.builder),
        stage(stage),
        isSwitched(stage.nets.size() > 1 || llvm::any_of(stage.devices,
                                                         [&](uint32_t i) {
                                                           return circuit.network.devices[i].kind !=
                                                                  Device::Kind::Resistor;
                                                         })),
        firstTransistor(findFirstTransistor()) {}

  void run(std::vector<Suspicion> *suspicions) {
    chooseOwner();
    Conduction conduction(surroundings, stage, /*withDrivers=*/isSwitched);
    for (Net net : stage.nets) {
      const Value wire = circuit.nets[net].level;
      if (wire == kNoValue)
        continue;
      const Value level = isSwitched ? solved(conduction, net) : pulledBus(conduction, net);
      builder.connect(wire, firstTransistor ? builder.delay(level, 1) : level);
      builder.module[wire].scope = builder.scope;
      builder.module[wire].part = builder.part;
    }
    if (suspicions && firstTransistor)
      suspect(conduction, *suspicions);
  }

private:
  std::optional<uint32_t> findFirstTransistor() const {
    for (uint32_t index : stage.devices)
      if (circuit.network.devices[index].isTransistor() && !circuit.devices[index].isContact)
        return index;
    return std::nullopt;
  }

  /// The stage goes on the lowest sheet that holds all which drives it.
  void chooseOwner() {
    std::optional<uint32_t> scope;
    auto include = [&](uint32_t other, PartId part) {
      if (!scope)
        builder.part = part;
      scope = commonScope(builder.module, scope.value_or(other), other);
    };
    for (uint32_t index : stage.devices)
      if (circuit.network.devices[index].isTransistor())
        include(circuit.devices[index].scope, circuit.devices[index].part);
    for (Net net : stage.nets)
      for (const MixedCircuit::Driver &driver : circuit.nets[net].drivers)
        include(builder.module[driver.value].scope, builder.module[driver.value].part);
    if (!scope)
      for (uint32_t index : stage.devices)
        include(circuit.devices[index].scope, circuit.devices[index].part);
    if (const Value wire = circuit.nets[stage.nets.front()].level; !scope && wire != kNoValue)
      include(builder.module[wire].scope, builder.module[wire].part);
    builder.scope = scope.value_or(0);
  }

  Value solved(Conduction &conduction, Net net) {
    Formulas &formulas = conduction.formulas;
    const Pulls pulls = conduction.pulls(net);
    if (pulls.high == formulas.negation(pulls.low))
      return formulas.buildShorter(pulls.high, builder);
    auto drive = [&](Formula when, Formula level) {
      const Value enable = formulas.build(when, builder);
      return builder.triState(enable, formulas.build(level, builder));
    };
    const Formula driven = formulas.either(pulls.high, pulls.low);
    if (driven == kNever)
      return builder.floating(1);
    if (formulas.both(pulls.high, pulls.low) == kNever)
      return drive(driven, pulls.low == kNever ? kAlways : pulls.high);
    const Value up = drive(pulls.high, kAlways);
    return builder.bus({up, drive(pulls.low, kNever)});
  }

  /// One net with nothing on it but cells and resistors.
  Value pulledBus(Conduction &conduction, Net net) {
    SmallVector<Value> drivers;
    for (const MixedCircuit::Driver &driver : circuit.nets[net].drivers)
      drivers.push_back(driver.value);
    if (drivers.empty())
      return solved(conduction, net);
    const Value bus = builder.bus(drivers);
    return stage.devices.empty() ? bus : builder.pull(bus, solved(conduction, net));
  }

  /// Between two transistors of a kind, where floating does no harm.
  bool isInsideStack(Net net) const {
    const ArrayRef<uint32_t> channels = surroundings.channels[net];
    return circuit.nets[net].level == kNoValue ||
           (!surroundings.controls[net] && channels.size() > 1 &&
            llvm::all_of(channels, [&](uint32_t index) {
              return circuit.network.devices[index].kind ==
                     circuit.network.devices[channels[0]].kind;
            }));
  }

  void suspect(Conduction &conduction, std::vector<Suspicion> &suspicions) {
    Formulas &formulas = conduction.formulas;
    auto add = [&](Formula when, const Device &device, const char *code, std::string message,
                   Severity severity) {
      if (when != kNever)
        suspicions.push_back({{code, device.place, std::move(message), {}, severity},
                              formulas.build(when, builder)});
    };
    for (Net net : stage.nets) {
      const Pulls pulls = conduction.pulls(net);
      if (isInsideStack(net) || pulls.low == kNever || pulls.high == kNever)
        continue;
      const Device &device = circuit.network.devices[*firstTransistor];
      const std::string both = "the pull-up and pull-down of " + circuit.network.netNames[net];
      add(formulas.both(pulls.high, pulls.low), device, "shoot-through",
          both + " can conduct at once", Severity::Error);
      if (circuit.nets[net].drivers.empty())
        add(formulas.negation(formulas.either(pulls.high, pulls.low)), device, "undriven-stage",
            both + " can both be off", Severity::Warning);
    }
    for (uint32_t index : stage.devices)
      if (const Device &device = circuit.network.devices[index];
          circuit.devices[index].hasBodyDiode)
        add(bodyDiodeConducts(conduction, device), device, "body-diode",
            "the body diode of " + device.reference +
                " conducts while it should be off; its source and drain may be swapped",
            Severity::Error);
  }

  static Formula bodyDiodeConducts(Conduction &conduction, const Device &device) {
    Formulas &formulas = conduction.formulas;
    auto onlyToward = [&](Net net, bool one) {
      Pulls pulls = conduction.pulls(net);
      return formulas.both(pulls.toward(one), formulas.negation(pulls.toward(!one)));
    };
    const bool isNmos = device.kind == Device::Kind::Nmos;
    const Formula sourceSide = onlyToward(device.source, isNmos);
    const Formula forward = formulas.both(sourceSide, onlyToward(device.drain, !isNmos));
    return formulas.both(forward, formulas.negation(conduction.conducts(device)));
  }

  Surroundings &surroundings;
  MixedCircuit &circuit;
  Builder &builder;
  const StagePlan &stage;
  bool isSwitched;
  std::optional<uint32_t> firstTransistor;
};

/// A net with a capacitor follows its driver late, and until then is as at power-up.
void addLags(MixedCircuit &circuit, Builder &builder) {
  for (const MixedCircuit::NetDetail &net : circuit.nets) {
    if (!net.lag || net.level == kNoValue)
      continue;
    const Cell wire = builder.module[net.level];
    builder.scope = wire.scope;
    builder.part = wire.part;
    const Value late = builder.delay(wire.operands.front(), net.lag);
    builder.connect(net.level, builder.orElse(late, builder.constant(net.startsAt == kSupply, 1)));
  }
}

/// Every net that one stage reads from another needs its Wire before either is built.
void makeWires(Surroundings &surroundings, const Partition &parts) {
  const MixedCircuit &circuit = surroundings.circuit;
  for (const Device &device : circuit.network.devices)
    if (device.isTransistor())
      surroundings.level(device.gate);
  for (const Partition::Follower &follower : parts.followers)
    if (circuit.nets[follower.net].level != kNoValue)
      surroundings.level(follower.leader);
  std::vector<const StagePlan *> owners(circuit.nets.size());
  for (const StagePlan &stage : parts.stages) {
    for (Net net : stage.nets)
      owners[net] = &stage;
    for (uint32_t index : stage.devices)
      for (Net end : {circuit.network.devices[index].drain, circuit.network.devices[index].source})
        if (owners[end] != &stage)
          surroundings.level(end);
  }
}

} // namespace
} // namespace gatec::recover

namespace gatec {

void recoverLogic(MixedCircuit &circuit, std::vector<Suspicion> *suspicions) {
  recover::Surroundings surroundings(circuit);
  Builder &builder = surroundings.builder;
  const size_t firstTrial = builder.module.cells.size();
  const recover::Partition parts = recover::partition(surroundings);
  // Trial solutions leave cells behind. As constants they cost nothing and read nothing.
  for (Cell &cell : llvm::drop_begin(builder.module.cells, firstTrial))
    if (cell.op != Op::Wire)
      cell = {.op = Op::Constant, .width = 1};
  recover::makeWires(surroundings, parts);

  for (Net rail : {kGround, kSupply})
    builder.module[surroundings.level(rail)] = {.op = Op::Constant, .width = 1, .parameter = rail};
  for (const recover::Partition::Follower &follower : parts.followers)
    if (const Value wire = circuit.nets[follower.net].level; wire != kNoValue) {
      const Value leader = circuit.nets[follower.leader].level;
      builder.connect(wire, leader);
      builder.module[wire].scope = circuit.devices[follower.resistor].scope;
      builder.module[wire].part = circuit.devices[follower.resistor].part;
      if (isRail(follower.leader) && !circuit.nets[follower.net].lag)
        builder.module[wire] = builder.module[leader];
    }
  for (const recover::StagePlan &stage : parts.stages)
    recover::StageBuilder(surroundings, stage).run(suspicions);
  recover::addLags(circuit, builder);
}

} // namespace gatec
