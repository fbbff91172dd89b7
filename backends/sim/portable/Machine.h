#pragma once

#include "backends/sim/portable/EventEngine.h"
#include "backends/sim/portable/MachineSpec.h"

namespace gatec {

/// Straight-line code for the usual steps. It works on slots: one for each port and then each
/// stored value, the same again for their undefined bits, and again for their floating bits.
struct CompiledSteps {
  /// Returns false, having changed nothing, if the step needs events after all. May be null.
  using Step = bool (*)(uint64_t *slots, MemoryStore *memories);
  struct Stored {
    uint32_t node;
    /// Whether the steps allow for x and E in it.
    bool hasUndefined, hasFloating;
  };

  struct Quiet {
    uint32_t node;
    Word word;
  };

  /// A new input value waits in the slot for that port's undefined bits.
  Step changeInputs;
  Step clockRises;
  Step clockFalls;
  Step findOutputs;
  Step findFoldedState;
  const Stored *stored;
  unsigned storedCount;
  /// The nodes that these steps take for constants. A step gives up if one would change.
  const Quiet *quiet;
  unsigned quietCount;
  /// Slower steps that assume less, or null.
  const CompiledSteps *fallback;
};

/// A running circuit. Compiled steps do the work wherever they are exact. Power-up, floating
/// inputs and unforeseen races go to the event-driven engine, so the results never differ.
class Machine {
public:
  explicit Machine(const MachineSpec &spec, const CompiledSteps *steps = nullptr)
      : engine(spec.code, spec.nodeCount, spec.stepLimit), shape(spec), inputs(spec.portCount) {
    for (unsigned index = 0; index < shape.memoryCount; ++index)
      memories.emplace_back(shape.memories[index].addressWidth);
    useSteps(steps);
    reset();
  }
  virtual ~Machine() = default;

  /// Returns to the moment before power-up, with every input at rest.
  void reset() {
    compiled = poweredUp = false;
    unsettled = true;
    engine.reset();
    for (unsigned port = 0; port < shape.portCount; ++port)
      inputs[port] = shape.ports[port].rest;
    for (unsigned index = 0; index < shape.memoryCount; ++index) {
      memories[index].clear();
      for (const uint64_t *run = shape.memories[index].image; run[1]; run += 2 + run[1])
        for (uint64_t offset = 0; offset < run[1]; ++offset)
          memories[index].write(run[0] + offset, run[2 + offset]);
    }
  }

  /// Takes effect at the next settle() or tick(). What is set before the first holds from power-up.
  void set(unsigned port, Word word) {
    const uint64_t mask = lowMask(shape.ports[port].width);
    const uint64_t undefined = (word.undefined | word.floating) & mask;
    word = {word.value & mask & ~undefined, undefined, word.floating & mask};
    if (inputs[port] == word)
      return;
    if (undefined || port == shape.clockPort)
      switchToEvents();
    inputs[port] = word;
    unsettled = true;
  }

  /// An input as it was set, or an output as it was when the circuit last settled.
  Word get(unsigned port) {
    if (shape.ports[port].isInput)
      return inputs[port];
    if (!compiled)
      return engine.get(shape.ports[port].node);
    if (!outputsKnown)
      outputsKnown = steps->findOutputs(slots.data(), memories.data());
    return wordAt(port);
  }

  /// Lets changes run through the circuit. Returns false if it oscillates.
  bool settle() {
    if (!unsettled)
      return true;
    if (compiled) {
      for (unsigned port = 0; port < shape.portCount; ++port)
        if (shape.ports[port].isInput)
          slots[stride + port] = inputs[port].value;
      if (run(steps->changeInputs))
        return !(unsettled = false);
    }
    return runEvents(false);
  }

  /// Settles, then runs `count` half periods of the clock. Returns false if the circuit oscillates.
  bool tick(uint64_t count = 1) {
    if (!settle())
      return false;
    for (; count > 0 && shape.clockPort < shape.portCount; --count) {
      const bool rises = inputs[shape.clockPort].value ^= 1;
      if (!(compiled && run(rises ? steps->clockRises : steps->clockFalls)) && !runEvents(true))
        return false;
    }
    return true;
  }

  uint64_t readMemory(unsigned memory, uint64_t address) const {
    return memories[memory].read(address & lowMask(shape.memories[memory].addressWidth));
  }

  /// Takes effect as set() does.
  void writeMemory(unsigned memory, uint64_t address, uint64_t word) {
    switchToEvents();
    memories[memory].write(address & lowMask(shape.memories[memory].addressWidth),
                           word & lowMask(shape.memories[memory].dataWidth));
    engine.touchMemory(memory);
    unsettled = true;
  }

  const MachineSpec &spec() const { return shape; }
  /// How many steps the event-driven engine has run since construction.
  uint64_t eventSteps() const { return eventStepCount; }

protected:
  /// Only while the event-driven engine is in charge.
  void useSteps(const CompiledSteps *newSteps) {
    quickest = newSteps;
    steps = nullptr;
    eventsToRun = patience = 0;
  }

  /// Called when the event-driven engine has settled a step other than power-up.
  virtual void afterEvents(bool /*wasTick*/) {}
  /// Called when it has been given the state that compiled steps left.
  virtual void afterHandover() {}

  EventEngine engine;
  std::vector<MemoryStore> memories;

private:
  /// How many steps a fallback runs before the quickest steps get another try.
  static constexpr uint64_t kFallbackTurn = 16384;

  Word wordAt(size_t index) const {
    const uint64_t undefined = slots[stride + index];
    return {slots[index] & ~undefined, undefined, slots[2 * size_t{stride} + index]};
  }

  bool run(CompiledSteps::Step step) {
    outputsKnown = false;
    return ++streak != streakLimit && step && step(slots.data(), memories.data());
  }

  bool runEvents(bool isTick) {
    switchToEvents();
    ++eventStepCount;
    for (unsigned port = 0; port < shape.portCount; ++port)
      if (shape.ports[port].isInput)
        engine.set(shape.ports[port].node, inputs[port]);
    if (engine.log)
      engine.log->clear();
    unsettled = !engine.settle(memories.data());
    if (unsettled)
      return false;
    if (poweredUp)
      afterEvents(isTick);
    poweredUp = true;
    if (quickest && eventsToRun-- == 0) {
      // Steps that have just given up may soon do so again.
      const CompiledSteps *const fallback = quickest->fallback;
      compiled = (!(fallback && steps == quickest) && switchTo(quickest)) ||
                 (fallback && switchTo(fallback));
      // Changing engine costs about a step, so do it less often while it does not pay.
      patience = streak < 8 ? std::min<uint64_t>(2 * patience + 1, 1024) : 0;
      eventsToRun = patience / 4;
      streak = 0;
    }
    return true;
  }

  /// Returns false if the state holds what the compiled steps do not allow for.
  bool switchTo(const CompiledSteps *next) {
    for (unsigned index = 0; index < next->quietCount; ++index)
      if (engine.get(next->quiet[index].node) != next->quiet[index].word)
        return false;
    if (steps != next) {
      steps = next;
      streakLimit = steps == quickest ? 0 : kFallbackTurn;
      stride = shape.portCount + steps->storedCount;
      // One spare slot always holds 0, and another takes stores that go nowhere.
      slots.assign(3 * size_t{stride} + 2, 0);
    }
    return copyStateToSlots();
  }

  bool copyStateToSlots() {
    for (unsigned port = 0; port < shape.portCount; ++port) {
      if (inputs[port].undefined)
        return false;
      slots[port] = inputs[port].value;
    }
    for (unsigned index = 0; index < steps->storedCount; ++index) {
      const CompiledSteps::Stored &stored = steps->stored[index];
      const Word word = engine.get(stored.node);
      slots[shape.portCount + index] = word.value;
      slots[shape.portCount + index + stride] = stored.hasUndefined ? word.undefined : 0;
      slots[shape.portCount + index + 2 * stride] = stored.hasFloating ? word.floating : 0;
    }
    steps->findFoldedState(slots.data(), memories.data());
    for (unsigned index = 0; index < steps->storedCount; ++index)
      if (wordAt(shape.portCount + index) != engine.get(steps->stored[index].node))
        return false;
    outputsKnown = false;
    return true;
  }

  void switchToEvents() {
    if (!compiled)
      return;
    compiled = false;
    steps->findFoldedState(slots.data(), memories.data());
    for (unsigned port = 0; port < shape.portCount; ++port)
      if (shape.ports[port].isInput)
        engine.set(shape.ports[port].node, {slots[port]});
    for (unsigned index = 0; index < steps->storedCount; ++index)
      engine.set(steps->stored[index].node, wordAt(shape.portCount + index));
    for (unsigned memory = 0; memory < shape.memoryCount; ++memory)
      engine.touchMemory(memory);
    engine.catchUp(memories.data());
    afterHandover();
  }

  MachineSpec shape;
  const CompiledSteps *quickest = nullptr, *steps = nullptr;
  std::vector<Word> inputs;
  std::vector<uint64_t> slots;
  unsigned stride = 0;
  /// Whether the slots hold the state, and not the engine.
  bool compiled = false;
  bool poweredUp = false, unsettled = true, outputsKnown = false;
  uint64_t streak = 0, streakLimit = 0, patience = 0, eventsToRun = 0, eventStepCount = 0;
};

} // namespace gatec
