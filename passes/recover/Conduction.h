#pragma once

#include "ir/MixedCircuit.h"
#include "passes/recover/Formulas.h"

#include <llvm/ADT/MapVector.h>

#include <cmath>

namespace gatec::recover {

/// What holds for a whole circuit, and every stage needs to know.
struct Surroundings {
  /// `root` is the net that an unbroken chain of `depth` inverters starts from.
  struct Ancestry {
    Net root = 0;
    unsigned depth = 0;
  };

  explicit Surroundings(MixedCircuit &circuit);

  /// A net's Wire, made on first use.
  Value level(Net net);
  /// Adds a resistor that is weaker than any drawn one, and credits it as the device `like`.
  void addLeak(Net net, Net rail, uint32_t like);

  MixedCircuit &circuit;
  Builder builder;
  /// For each net, the devices whose channel ends on it.
  std::vector<SmallVector<uint32_t, 4>> channels;
  /// For each net, the kinds of transistor that it controls, one bit for each.
  std::vector<uint8_t> controls;
  std::vector<Ancestry> ancestry;
  /// For each net, whether it is a base that resistors alone feed.
  std::vector<bool> isClamped;
  /// Each device's resistance, as far as it decides which of two opposed drives wins.
  std::vector<double> ohms;

  bool controlsKind(Net net, Device::Kind kind) const { return controls[net] >> int(kind) & 1; }
};

inline Net otherEnd(const Device &device, Net net) {
  return device.drain == net ? device.source : device.drain;
}

/// Nets that must be solved together, and the devices that reach them. Any other net on those
/// devices is a source: it drives the stage, and the stage cannot move it.
struct StagePlan {
  std::vector<Net> nets;
  std::vector<uint32_t> devices;
};

/// When a net is pulled to each rail. Where both hold, equal strengths fight.
struct Pulls {
  Formula low = kNever;
  Formula high = kNever;

  Formula &toward(bool one) { return one ? high : low; }
};

/// Solves a stage for all its inputs at once. A path is as strong as its largest resistance, and
/// a net that a stronger path holds passes no weaker one on.
class Conduction {
public:
  /// Without `withDrivers`, the cells that drive the stage's own nets are left out.
  Conduction(Surroundings &surroundings, const StagePlan &stage, bool withDrivers = true);

  /// For a net of the stage, a source or a rail.
  Pulls pulls(Net net);
  /// When a transistor is on.
  Formula conducts(const Device &device);
  /// The least resistance within which the net is always held, or infinity.
  double firmness(Net net) const { return nets.find(net)->second.firmness; }

  Formulas formulas;

private:
  struct Arc {
    Net to;
    bool carriesOne;
    double ohms;
    Formula when;
  };
  struct NetState {
    Pulls pulls;
    /// What paths stronger than the present ones do.
    Pulls stronger;
    double firmness = INFINITY;
  };

  void chooseRepresentatives(const StagePlan &stage);
  Formula isHigh(Net net);
  void addDrivers(Net net);
  void addDevice(uint32_t index);
  void addArc(Net from, Arc arc);
  void spellAsDrawn(const StagePlan &stage, Device::Kind kind);
  void spread(double ohms, bool one);

  Surroundings &surroundings;
  llvm::MapVector<Net, NetState> nets;
  llvm::MapVector<Net, SmallVector<Arc, 4>> arcs;
  /// By root, the input that stands for all which inverters make from that root.
  llvm::DenseMap<Net, Net> representatives;
  llvm::DenseMap<std::pair<Net, unsigned>, Value> bases;
};

} // namespace gatec::recover
