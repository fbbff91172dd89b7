// The RAM and ROM of the original Logisim.

#include "frontend/logisim/parts/Clocking.h"
#include "frontend/logisim/parts/MemoryArray.h"
#include "frontend/logisim/parts/Parts.h"
#include "frontend/logisim/parts/Values.h"
#include "frontend/tables/MemoryImage.h"
#include "ir/Limits.h"

namespace gatec::logisim {

MemoryArray::MemoryArray(PartBuilder &part, unsigned usualAddressWidth, unsigned usualWidth)
    : ops(part.ops()),
      addressWidth(part.number("addrWidth", usualAddressWidth, 1, kMaxAddressWidth)),
      width(part.width(usualWidth, "dataWidth")) {
  Memory memory{part.component.label().trim().str(), addressWidth, width};
  // Evolution stopped saving a RAM's contents in 3.3, and now ignores them.
  const bool saves = part.component.name == "ROM" || !part.version().evolutionSince(3, 3);
  const StringRef contents = saves ? part.text("contents") : "";
  if (!part.isMeasuring() && !contents.empty())
    memory.image = std::make_shared<MemoryImage>(
        readMemoryContents(contents, {addressWidth, width}, part.place()));
  number = ops.addMemory(std::move(memory));
}

void MemoryArray::clearOn(Value clear) const {
  if (ops.module.constant(clear) != 0U)
    ops.clearMemory(number, clear);
}

Value heldOutput(Builder &ops, Value update, Value driving, Value word) {
  const Value wasDriving = ops.latch(update, driving);
  return ops.triState(wasDriving, ops.latch(update, word));
}

namespace {

void lowerRom(PartBuilder &part) {
  if (part.version().isEvolution())
    return lowerEvolutionRom(part);
  Builder &ops = part.ops();
  const MemoryArray memory(part);
  part.body(kMemoryBody);
  const Value address = part.input({-140, 0}, memory.addressWidth, "address");
  const Value selected = chipSelect(part, {-90, 40});
  const Value update = ops.bitOr({ops.isDefined(address), ops.bitNot(selected)});
  part.output({}, heldOutput(ops, update, selected, memory.read(address)), "data", kMemoryDelay);
}

void lowerRam(PartBuilder &part) {
  if (part.version().isEvolution())
    return lowerEvolutionRam(part);
  Builder &ops = part.ops();
  const MemoryArray memory(part);
  const StringRef bus = part.choice("bus", {"combined", "asynch", "separate"});
  const bool separate = bus == "separate";
  part.body(kMemoryBody);
  const Value address = part.input({-140, 0}, memory.addressWidth, "address");
  const unsigned dataPort =
      part.addPort({}, memory.width, "data", separate ? PortRole::Output : PortRole::Both);
  const Value selected = chipSelect(part, {-90, 40});
  const Value loads = part.activeUnlessZero({-50, 40}, "load");
  const Value clear = part.activeIfOne({-30, 40}, "clear");
  const Clocking clocking =
      bus == "asynch" ? Clocking{ops.ones(1), Trigger::Level} : edgeInput(part, {-70, 40});
  const Value stores = separate ? part.activeUnlessZero({-110, 40}, "store") : ops.bitNot(loads);
  const std::optional<Value> data =
      separate ? part.wiredInput({-140, 20}, memory.width, "data in") : part.read(dataPort);

  clocking.write(ops, memory.number,
                 {.enable = ops.bitAnd({selected, stores}),
                  .address = address,
                  .data = data ? asNumber(ops, *data) : ops.ones(memory.width)});
  memory.clearOn(clear);
  const Value update = ops.bitOr({ops.isDefined(address), ops.bitNot(selected)});
  const Value driving = ops.bitAnd({selected, loads});
  part.drive(dataPort, heldOutput(ops, update, driving, memory.read(address)), kMemoryDelay);
}

} // namespace

ArrayRef<PartType> memoryParts() {
  static constexpr PartType kParts[] = {
      {"ROM", lowerRom}, {"RAM", lowerRam}, {"DualRAM", lowerDualRam}};
  return kParts;
}

} // namespace gatec::logisim
