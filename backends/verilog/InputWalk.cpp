#include "backends/verilog/InputWalk.h"

namespace gatec::verilog {

InputWalk::InputWalk(ArrayRef<Port> ports) : ports(ports) {
  for (unsigned number = 0; number < ports.size(); ++number) {
    values.push_back({ports[number].rest.value});
    clocked |= ports[number].isClock();
    if (ports[number].isInput() && !ports[number].isClock())
      inputs.push_back(number);
  }
}

void InputWalk::advance() {
  // Some inputs stand still for a while, so that a reset does not keep coming.
  constexpr unsigned kStepsInPhase = 32;
  if (steps++ % kStepsInPhase == 0) {
    moving = inputs;
    llvm::erase_if(moving,
                   [&](unsigned port) { return ports[port].width == 1 && random() % 4 == 0; });
  }
  if (!moving.empty()) {
    const unsigned number = moving[random() % moving.size()];
    const unsigned width = ports[number].width;
    values[number] = {width == 1 ? values[number].value ^ 1 : someValue(width)};
  }
  ticks = clocked ? 1 + random() % 2 : 0;
}

uint64_t InputWalk::someValue(unsigned width) {
  const unsigned kind = random() % 8;
  const uint64_t any = random() & lowMask(width);
  if (kind == 0)
    return (random() % 3 - 1) & lowMask(width);
  return kind < 4 ? any >> random() % width : any;
}

bool InputWalk::applyTo(Simulator &simulator) const {
  for (unsigned number : inputs)
    simulator.set(number, values[number]);
  return simulator.settle() && simulator.tick(ticks);
}

} // namespace gatec::verilog
