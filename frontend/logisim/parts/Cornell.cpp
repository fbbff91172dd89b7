// The parts that Cornell's CS 3410 adds.

#include "frontend/logisim/parts/Clocking.h"
#include "frontend/logisim/parts/CornellPrograms.h"
#include "frontend/logisim/parts/MemoryArray.h"
#include "frontend/logisim/parts/Parts.h"
#include "frontend/logisim/parts/Values.h"

namespace gatec::logisim {
namespace {

constexpr unsigned kCornellWidth = 32;

Value cornellNumber(PartBuilder &part, Point at, unsigned width, PortName name) {
  return asNumber(part.ops(), part.input(at, width, name));
}

/// The course gave the ALU new codes each term, and a new version number with them. Each
/// character is the operation of one code, as spelt in aluResult().
StringRef aluOperations(const PartBuilder &part) {
  const Version &version = part.version();
  if (part.component.name == "Mips ALU")
    return version.since(2, 13, 21, 7) ? "<<++>/--&!|=^l~p" : "<<++>/--&=|!^p~l";
  if (version.since(2, 14, 8, 6))
    return "++<<-->/lp!=^~|&";
  if (version.since(2, 14, 8, 5))
    return "<<++&|--!=^~>/lp";
  if (version.since(2, 14, 8, 3))
    return "&|<<^~>/!=lp--++";
  if (version.since(2, 14, 8, 2))
    return "++&|--^~!=>/lp<<";
  return version.since(2, 14, 7, 7) ? "!|=&l~p^++<<-->/" : "!|=&l~g^++<<-->/";
}

Value aluResult(Builder &ops, char operation, Value a, Value b, Value shifted, Value distance) {
  auto widened = [&](Value bit) { return ops.zeroExtend(bit, kCornellWidth); };
  auto isPositive = [&] { return ops.binary(Op::SignedLess, ops.zeros(kCornellWidth), a); };
  switch (operation) {
  case '+': return ops.binary(Op::Add, a, b);
  case '-': return ops.binary(Op::Sub, a, b);
  case '<': return ops.binary(Op::ShiftLeft, shifted, distance);
  case '>': return ops.binary(Op::ShiftRight, shifted, distance);
  case '/': return ops.binary(Op::SignedShiftRight, shifted, distance);
  case '&': return ops.bitAnd({a, b});
  case '|': return ops.bitOr({a, b});
  case '^': return ops.bitXor({a, b});
  case '~': return ops.bitNot(ops.bitOr({a, b}));
  case '=': return widened(ops.binary(Op::Equal, a, b));
  case '!': return widened(ops.bitNot(ops.binary(Op::Equal, a, b)));
  case 'g': return widened(ops.binary(Op::SignedLess, b, a));
  case 'p': return widened(isPositive());
  default: return widened(ops.bitNot(isPositive()));
  }
}

void lowerCornellAlu(PartBuilder &part) {
  Builder &ops = part.ops();
  part.body({-30, -50, 60, 100});
  const Value a = cornellNumber(part, {-30, -30}, kCornellWidth, "A");
  const Value b = cornellNumber(part, {-30, 30}, kCornellWidth, "B");
  const Value code = part.input({-10, 40}, 4, "operation");
  const Value distance = cornellNumber(part, {10, 30}, 5, "shift amount");
  const Value shifted = part.component.name == "Mips ALU" ? b : a;
  SmallVector<Value, 16> results;
  for (const char operation : aluOperations(part))
    results.push_back(aluResult(ops, operation, a, b, shifted, distance));
  const Value chosen = ops.mux(code, results);
  part.output({30, 0}, ops.isOne(chosen), "C", 32);
}

void lowerCornellComparator(PartBuilder &part) {
  Builder &ops = part.ops();
  part.body({-30, -50, 70, 100});
  const Value a = cornellNumber(part, {-30, -30}, kCornellWidth, "A");
  const Value b = cornellNumber(part, {-30, 0}, kCornellWidth, "B");
  const Value withSign = part.activeIfOne({-30, 30}, "signed");
  auto less = [&](Value left, Value right) {
    const Value ifSigned = ops.binary(Op::SignedLess, left, right);
    return ops.choose(withSign, ifSigned, ops.binary(Op::Less, left, right));
  };
  part.output({40, -30}, less(b, a), "greater", 1);
  part.output({40, 0}, ops.binary(Op::Equal, a, b), "equal", 1);
  part.output({40, 30}, less(a, b), "less", 1);
}

/// Says which later stage of a pipeline, if any, is about to write each source register.
void lowerBypass(PartBuilder &part) {
  Builder &ops = part.ops();
  part.body({-30, -50, 180, 100});
  auto registerNumber = [&](Point at, PortName name) {
    return asNumber(ops, ops.zeroExtend(part.input(at, 5, name), 6));
  };
  const Value executeWrites = part.activeIfOne({0, -50}, "XM write");
  const Value executeTarget = registerNumber({40, -50}, "XM rd");
  const Value memoryWrites = part.activeIfOne({80, -50}, "MW write");
  const Value memoryTarget = registerNumber({120, -50}, "MW rd");
  for (const int number : {1, 2}) {
    const int y = number == 1 ? -30 : 30;
    const Value source = registerNumber({-30, y}, {"source", number});
    auto hits = [&](Value writes, Value target) {
      return ops.bitAnd({writes, ops.any(target), ops.binary(Op::Equal, target, source)});
    };
    const Value nearer = hits(executeWrites, executeTarget);
    const Value farther = ops.bitAnd({hits(memoryWrites, memoryTarget), ops.bitNot(nearer)});
    part.output({150, y}, ops.concat({farther, nearer}), {"forward", number}, 32);
  }
}

void lowerIncrementer(PartBuilder &part) {
  Builder &ops = part.ops();
  const unsigned width = part.width(8);
  part.body({-30, -15, 30, 30});
  const Value a = part.input({-30, 0}, width, "input");
  part.output({}, spoilBy(ops, ops.binary(Op::Add, a, ops.constant(1, width)), a), "output",
              width + 1);
}

/// Register 0 is always 0. A write to an undefined address makes all the others float.
void lowerRegisterFile(PartBuilder &part) {
  Builder &ops = part.ops();
  part.body({-160, -90, 160, 180});
  const Value data = part.input({-160, -10}, kCornellWidth, "W");
  const Clocking clocking = clockInput(part, {-160, 80});
  const Value writes = part.activeUnlessZero({-120, 90}, "write enable");
  const Value target = part.input({-90, 90}, 5, "xW");
  const Value stored = release(ops, data, ops.repeat(anyUndefined(ops, target), kCornellWidth));
  SmallVector<Value, 32> registers{ops.zeros(kCornellWidth)};
  for (unsigned number = 1; number < 32; ++number) {
    const Value enable = ops.bitAnd({writes, ops.isNotZero(ops.equals(target, number))});
    registers.push_back(clocking.store(ops, {.data = stored, .enable = enable}));
    ops.module[registers.back()].name = formatv("x{0}", number);
  }
  auto readPort = [&](Point from, PortName fromName, Point to, PortName toName) {
    const Value source = part.input(from, 5, fromName);
    const Value undefined = ops.undefinedBits(source);
    part.output(to, ops.mux(ops.taint(source, undefined, undefined), registers), toName, 9);
  };
  readPort({-50, 90}, "xA", {0, -50}, "A");
  readPort({-30, 90}, "xB", {0, 50}, "B");
}

/// Logisim's RAM with separate ports, and a select bit for each byte.
void lowerCornellRam(PartBuilder &part) {
  Builder &ops = part.ops();
  const MemoryArray memory(part, 20, kCornellWidth);
  if (memory.width != kCornellWidth)
    part.refuseValue("dataWidth");
  part.body(kMemoryBody);
  const Value address = part.input({-140, 0}, memory.addressWidth, "address");
  const Value selects = ops.isNotZero(part.input({-90, 40}, 4, "select"));
  const Value loads = part.activeUnlessZero({-50, 40}, "load");
  memory.clearOn(part.activeIfOne({-30, 40}, "clear"));
  auto spread = [&](Value bytes) {
    SmallVector<Value, 4> pieces;
    for (unsigned byte = 0; byte < 4; ++byte)
      pieces.push_back(ops.repeat(ops.bit(bytes, byte), 8));
    return ops.concat(pieces);
  };
  const Clocking clocking = edgeInput(part, {-70, 40});
  clocking.write(ops, memory.number,
                 {.enable = part.activeUnlessZero({-110, 40}, "store"),
                  .address = address,
                  .data = cornellNumber(part, {-140, 20}, memory.width, "data in"),
                  .mask = spread(selects)});
  const Value update = ops.bitOr({ops.isDefined(address), ops.equals(selects, 0)});
  const Value driving = ops.latch(update, ops.bitAnd({selects, ops.repeat(loads, 4)}));
  const Value word = ops.latch(update, memory.read(address));
  part.output({}, release(ops, word, ops.bitNot(spread(driving))), "data", kMemoryDelay);
}

} // namespace

ArrayRef<PartType> cornellParts() {
  static constexpr PartType kParts[] = {
      {"Mips ALU", lowerCornellAlu},
      {"RISC-V ALU", lowerCornellAlu},
      {"ALU", lowerCornellAlu},
      {"Comparator Black Box", lowerCornellComparator},
      {"Bypass Black Box", lowerBypass},
      {"Decode Black Box", lowerDecodeBox},
      {"MIPSProgramROM", lowerProgramRom},
      {"RISC-VProgramROM", lowerProgramRom},
      {"Incrementer", lowerIncrementer},
      {"RegisterFile", lowerRegisterFile},
      {"MIPS RAM", lowerCornellRam},
      {"RAM", lowerCornellRam},
  };
  return kParts;
}

} // namespace gatec::logisim
