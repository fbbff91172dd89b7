#include "frontend/kicad/Lowering.h"
#include "frontend/tables/MemoryImage.h"

namespace gatec::kicad {
namespace {

class BoardSocket : public chips::Socket {
public:
  BoardSocket(const Package &package, Lowering &lowering)
      : package(package), lowering(lowering), builder(lowering.builder) {
    reference = package.component->reference;
  }

  Value read(const chips::Pin &pin) override {
    if (const Element *element = find(pin))
      return lowering.read(*element);
    return package.floatsHigh ? builder.ones(1) : builder.floating(1);
  }

  void drive(const chips::Pin &pin, Value level) override {
    if (const Element *element = find(pin); element && element->isDriven()) {
      lowering.select(*element);
      lowering.drive(element->nets[0], builder.delay(level, kGateChipDelay),
                     element->role != chips::PinRole::Output);
    }
  }

  void join(const chips::Pin &a, const chips::Pin &b, Value closed) override {
    if (find(a) && find(b))
      lowering.addContact(find(a)->nets[0], find(b)->nets[0],
                          builder.delay(closed, kGateChipDelay));
  }

private:
  /// Null for a pin of a unit that is not drawn.
  const Element *find(const chips::Pin &pin) const {
    return package.find(std::to_string(pin.number));
  }

  const Package &package;
  Lowering &lowering;
  Builder &builder;
};

void lowerKnownChip(const Package &package, Lowering &lowering) {
  const chips::Chip &chip = *package.chip;
  BoardSocket socket(package, lowering);
  if (const PartRule *rule = package.rule; rule && rule->image) {
    if (!chip.isMemory())
      fail("bad-value", rule->place,
           package.component->describe() + " is no memory, so it takes no image");
    socket.image = std::make_shared<MemoryImage>(
        readMemoryImage(*rule->image, {chip.count("A"), chip.count("DQ")}, {rule->imagePath}));
  } else if (chip.needsImage) {
    for (const Element &pin : package.elements)
      if (pin.isDriven())
        lowering.driveUnknown(pin);
    return;
  }
  chip.lower(lowering.builder, socket);
}

void lowerNamedGates(const Package &package, Lowering &lowering) {
  Builder &builder = lowering.builder;
  for (const Element &output : package.elements) {
    if (output.role != chips::PinRole::Output)
      continue;
    SmallVector<Value> inputs;
    for (const Element &pin : package.elements)
      if (pin.role == chips::PinRole::Input && pin.unit == output.unit)
        inputs.push_back(lowering.read(pin));
    const Value result = inputs.empty() ? builder.error(1) : builder.gate(package.gate, inputs);
    lowering.drive(output.nets[0],
                   builder.delay(package.inverts ? builder.bitNot(result) : result, kGateChipDelay),
                   false);
  }
}

/// Copies in the logic that the parts file gives.
void lowerDefinedPart(const Package &package, Lowering &lowering) {
  Builder &builder = lowering.builder;
  const Module &logic = package.rule->logic->top();
  const Value base = builder.module.cells.size();
  for (Cell cell : logic.cells) {
    for (Value &operand : cell.operands)
      operand += base;
    if (usesMemory(cell.op))
      cell.parameter += builder.module.memories.size();
    if (cell.op == Op::Input)
      cell = {.op = Op::Wire, .width = cell.width};
    cell.part = builder.part;
    cell.scope = builder.scope;
    builder.add(std::move(cell));
  }
  for (const Memory &memory : logic.memories)
    builder.addMemory(memory);

  const Element *pin = package.elements.data();
  for (const ModulePort &port : logic.ports) {
    SmallVector<Value> bits;
    for (unsigned bit = 0; bit < port.width; ++bit)
      if (port.isClock()) {
        bits.push_back(lowering.clock());
      } else if (!port.isPin()) {
        bits.push_back(builder.constant(port.rest.value >> bit & 1, 1));
      } else if (port.isInput()) {
        bits.push_back(lowering.read(*pin++));
      } else {
        lowering.drive(pin->nets[0],
                       builder.delay(builder.bit(base + port.value, bit), kGateChipDelay),
                       pin->role != chips::PinRole::Output);
        ++pin;
      }
    if (port.isInput())
      builder.connect(base + port.value, builder.concat(bits));
  }
}

} // namespace

void lowerChip(const Package &package, Lowering &lowering) {
  if (package.elements.empty())
    return;
  lowering.select(package.elements.front());
  const size_t first = lowering.builder.module.cells.size();
  if (package.inside == Package::Inside::Chip)
    lowerKnownChip(package, lowering);
  else if (package.inside == Package::Inside::Gates)
    lowerNamedGates(package, lowering);
  else
    lowerDefinedPart(package, lowering);

  // A register is slower than a gate, and boards rely on that when they gate a clock.
  const auto cells = llvm::drop_begin(lowering.builder.module.cells, first);
  if (llvm::any_of(cells,
                   [](const Cell &cell) { return holdsValue(cell.op) || usesMemory(cell.op); }))
    for (Cell &cell : cells)
      if (cell.op == Op::Delay && package.inside == Package::Inside::Chip)
        cell.parameter = kStoringChipDelay;
}

} // namespace gatec::kicad
