// Storage cells for three-pin MOSFETs. Their body diodes rule out transmission gates, and their
// equal strengths rule out cells that are written by overpowering a keeper. So every stage here is
// an ordinary static gate, and the flip-flops use one clock phase, which leaves no skew to race.

#include "passes/discrete/Cells.h"

namespace gatec::discrete {
namespace {

class CellExpander {
public:
  CellExpander(const Gate &cell, TransistorNetwork &shell) : cell(cell), shell(shell) {}

  /// 21 transistors in CMOS, and 3 more for each of clear and set. `open` stands in for an
  /// inverted clock: it falls only on an edge that stores a 0, the only case that needs it to.
  StorageCell complexFlipFlop() {
    const Net masterInverse = shell.addNet();
    const Net master = shell.addNet();
    const Net open = shell.addNet();
    const SwitchFormula storesOne = inSeries({switchOn(master), switchOn(cell.control)});
    auto holdOrTake = [&](const SwitchFormula &taken) {
      return withOverrides(inParallel({inSeries({taken, switchOn(open)}), storesOne}));
    };
    add(masterInverse, holdOrTake(cell.formula));
    add(master, switchOn(masterInverse));
    add(open, inSeries({switchOn(masterInverse), switchOn(cell.control)}));
    add(cell.inverse, holdOrTake(switchOn(cell.output)));
    add(cell.output, switchOn(cell.inverse));
    result.sharedDown = {switchOn(open), switchOn(cell.clear)};
    result.sharedUp = {dualOf(storesOne), switchOn(cell.set)};
    return result;
  }

  /// 12 transistors. Data AND output is the term that bridges the two edges of the enable.
  StorageCell complexLatch() {
    const SwitchFormula held = switchOn(cell.output);
    add(cell.inverse, withOverrides(inParallel(
                          {inSeries({cell.formula, inParallel({switchOn(cell.control), held})}),
                           inSeries({held, switchOn(cell.controlInverse)})})));
    add(cell.output, switchOn(cell.inverse));
    return result;
  }

  /// The classic cells of six and four NAND gates. In NOR gates, each signal is inverted, so
  /// clear and set change places.
  StorageCell simpleCell(bool nor) {
    auto gate = [&](Net output, std::initializer_list<Net> inputs) {
      std::vector<SwitchFormula> switches;
      for (Net input : inputs)
        if (input != kNoNet)
          switches.push_back(switchOn(input));
      add(output, nor ? inParallel(switches) : inSeries(switches));
    };
    const Net data = cell.formula.gate;
    const Net clear = nor ? cell.set : cell.clear;
    const Net set = nor ? cell.clear : cell.set;
    const Net setting = shell.addNet();
    const Net clearing = shell.addNet();
    if (cell.kind == Gate::Kind::Latch) {
      gate(setting, {data, cell.control, clear});
      gate(clearing, {setting, cell.control, set});
    } else {
      const Net low = shell.addNet();
      const Net high = shell.addNet();
      gate(low, {data, clearing, clear});
      gate(high, {low, setting, set});
      gate(setting, {high, cell.control, clear});
      gate(clearing, {setting, cell.control, low});
    }
    gate(cell.output, {setting, cell.inverse, set});
    gate(cell.inverse, {clearing, cell.output, clear});
    return result;
  }

private:
  void add(Net output, SwitchFormula formula) {
    result.stages.push_back({Gate::Kind::Stage, output, std::move(formula), cell.group});
  }

  SwitchFormula withOverrides(SwitchFormula formula) const {
    if (cell.set != kNoNet)
      formula = inParallel({formula, switchOn(cell.set)});
    return cell.clear == kNoNet ? formula : inSeries({formula, switchOn(cell.clear)});
  }

  const Gate &cell;
  TransistorNetwork &shell;
  StorageCell result;
};

} // namespace

StorageCell expandStorageCell(const Gate &cell, Family family, TransistorNetwork &shell) {
  CellExpander expander(cell, shell);
  if (!hasComplexGates(family))
    return expander.simpleCell(hasOnlyNorGates(family));
  return cell.kind == Gate::Kind::Latch ? expander.complexLatch() : expander.complexFlipFlop();
}

} // namespace gatec::discrete
