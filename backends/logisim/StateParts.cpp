#include "backends/logisim/StateParts.h"

namespace gatec::circ {
namespace {

constexpr Bit kLow{Bit::kConstant, 0};
constexpr Bit kHigh{Bit::kConstant, 1};
constexpr unsigned kWidestAddress = 24;

using Attachments = std::vector<Drafter::Attachment>;

/// A control that is never active is left unwired.
void addControl(Attachments &inputs, const char *port, Bit control, Bit idle) {
  if (control != idle)
    inputs.push_back({port, {control}});
}

Bit negate(Drafter &drafter, Bit a) {
  return a == kLow ? kHigh : a == kHigh ? kLow : drafter.invert({a})[0];
}

Bit both(Drafter &drafter, Bit a, Bit b) {
  return a == kLow || b == kHigh   ? a
         : a == kHigh || b == kLow ? b
                                   : drafter.gate("AND", {{a}, {b}})[0];
}

Bit either(Drafter &drafter, Bit a, Bit b) {
  return a == kHigh || b == kLow   ? a
         : a == kLow || b == kHigh ? b
                                   : drafter.gate("OR", {{a}, {b}})[0];
}

Element storagePart(const char *name, Trigger trigger) {
  const char *names[] = {"rising", "falling", "high"};
  return {"Memory", name, {{"trigger", names[static_cast<int>(trigger)]}}};
}

/// Logisim's registers start at 0, so one that should not stores its value XOR the first.
Bits storeWord(Drafter &drafter, const Bits &data, uint64_t initial, Trigger trigger,
               const Attachments &controls) {
  auto flip = [&](const Bits &word) {
    return initial ? drafter.gate("XOR", {word, constantBits(initial, word.size())}) : word;
  };
  const Bits stored = flip(data);
  return flip(byWires(data.size(), [&](unsigned low, unsigned width) {
    Attachments inputs = controls;
    inputs.push_back({"D", sliceBits(stored, low)});
    return drafter.addPart(storagePart("Register", trigger), width, inputs, "Q");
  }));
}

/// Only a flip-flop can be set as well as cleared. One that starts at 1 is used upside down.
Bit storeBit(Drafter &drafter, const Cell &cell, ArrayRef<Bits> in, unsigned bit,
             Attachments inputs) {
  const Bit clear = in[RegisterPin::Clear][0];
  const Bit load = in[RegisterPin::Load][0];
  const Bit loaded = in[RegisterPin::LoadData][bit];
  const bool isInverted = cell.parameter >> bit & 1;
  Bit toOne = both(drafter, load, loaded);
  const Bit toZero =
      load == kLow ? clear : either(drafter, clear, both(drafter, load, negate(drafter, loaded)));
  if (isInverted && toOne != kLow)
    toOne = both(drafter, toOne, negate(drafter, clear));
  addControl(inputs, isInverted ? "preset" : "clear", toZero, kLow);
  addControl(inputs, isInverted ? "clear" : "preset", toOne, kLow);
  const Bit data = in[RegisterPin::Data][bit];
  inputs.push_back({"D", {isInverted ? negate(drafter, data) : data}});
  const Bits q = drafter.newWord(1);
  drafter.add(storagePart("D Flip-Flop", cell.trigger), inputs, {{isInverted ? "not Q" : "Q", q}});
  return q[0];
}

/// Logisim's "v2.0 raw" form, of the bits from `low` up.
std::string romContents(const Memory &memory, unsigned low, unsigned width) {
  std::string text = formatv("addr/data: {0} {1}\n", memory.addressWidth, width);
  llvm::raw_string_ostream out(text);
  uint64_t next = 0;
  if (memory.image)
    for (const auto &[address, word] : *memory.image) {
      if (address > next)
        out << address - next << "*0 ";
      out << formatv("{0:x-}", word >> low & lowMask(width)) << (address % 8 == 7 ? '\n' : ' ');
      next = address + 1;
    }
  return text + (next ? "\n" : "0\n");
}

Element memoryPart(const char *name, const Memory &memory, unsigned width) {
  return {
      "Memory",
      name,
      {{"addrWidth", std::to_string(memory.addressWidth)}, {"dataWidth", std::to_string(width)}}};
}

Bits draftRom(Drafter &drafter, const Memory &memory, const Bits &address) {
  return byWires(memory.dataWidth, [&](unsigned low, unsigned width) {
    Element rom = memoryPart("ROM", memory, width);
    rom.settings.emplace_back("contents", romContents(memory, low, width));
    Bits data = drafter.newWord(width);
    drafter.add(std::move(rom), {{"address", address}}, {{"data", data}});
    return data;
  });
}

/// `shown` is a placeholder for what the RAM gives.
Bits draftRam(Drafter &drafter, const Memory &memory, const MemoryUse &use, const Bits &shown) {
  const MemoryUse::Write &write = use.writes[0];
  const Bits &mask = write.in[WritePin::Mask];
  const Bit enable = write.in[WritePin::Enable][0];
  const Bit clock = write.in[WritePin::Clock][0];
  Bits data = write.in[WritePin::Data];
  if (mask != Bits(mask.size(), kHigh))
    data = drafter.gate("OR", {drafter.gate("AND", {data, mask}),
                               drafter.gate("AND", {shown, drafter.invert(mask)})});
  Attachments controls{{"address", write.in[WritePin::Address]}};
  Bit clear = kLow;
  for (const Bits &word : use.clears)
    clear = either(drafter, clear, word[0]);
  addControl(controls, "clear", clear, kLow);

  const bool isClocked = write.trigger != Trigger::Level;
  if (isClocked)
    controls.insert(
        controls.end(),
        {{"store", {enable}},
         {"clock", {write.trigger == Trigger::Rising ? clock : negate(drafter, clock)}}});
  else
    controls.push_back({"load", {negate(drafter, enable)}});
  return byWires(memory.dataWidth, [&](unsigned low, unsigned width) {
    Element ram = memoryPart("RAM", memory, width);
    ram.settings.emplace_back("bus", isClocked ? "separate" : "asynch");
    Attachments inputs = controls;
    // Without a clock, one bus carries data both ways.
    Bits bus = isClocked
                   ? drafter.newWord(width)
                   : drafter.addPart({"Gates", "Controlled Buffer"}, width,
                                     {{"input", sliceBits(data, low)}, {"control", {enable}}});
    if (isClocked)
      inputs.push_back({"data in", sliceBits(data, low)});
    drafter.add(std::move(ram), inputs, {{"data", bus}});
    return bus;
  });
}

} // namespace

void refusePart(const Part &part, const std::string &why) {
  fail("not-in-logisim", part.place, part.describe() + " " + why);
}

Bits draftRegister(Drafter &drafter, const Cell &cell, ArrayRef<Bits> in) {
  Attachments controls{{"clock", in[RegisterPin::Clock]}};
  addControl(controls, "enable", in[RegisterPin::Enable][0], kHigh);
  const Bit clear = in[RegisterPin::Clear][0];
  if (cell.width > 1 && in[RegisterPin::Load][0] == kLow && (!cell.parameter || clear == kLow)) {
    addControl(controls, "clear", clear, kLow);
    return storeWord(drafter, in[RegisterPin::Data], cell.parameter, cell.trigger, controls);
  }
  Bits q;
  for (unsigned bit = 0; bit < cell.width; ++bit)
    q.push_back(storeBit(drafter, cell, in, bit, controls));
  return q;
}

Bits draftLatch(Drafter &drafter, const Cell &cell, ArrayRef<Bits> in) {
  return storeWord(drafter, in[1], cell.parameter, Trigger::Level, {{"clock", in[0]}});
}

void draftMemory(Drafter &drafter, const Memory &memory, const MemoryUse &use, const Part &part) {
  if (use.reads.empty())
    return;
  if (memory.addressWidth > kWidestAddress)
    refusePart(part, "has over 24 address bits, which Logisim 2.7.1 does not allow");
  if (memory.image && !memory.image->empty() && !(use.writes.empty() && use.clears.empty()))
    refusePart(part, "starts with contents, which Logisim 2.7.1 does not save for a RAM");
  if (use.writes.empty()) {
    for (const MemoryUse::Read &read : use.reads)
      drafter.resolve(read.data, draftRom(drafter, memory, read.address));
    return;
  }
  const MemoryUse::Write &write = use.writes[0];
  if (use.writes.size() > 1 || llvm::any_of(use.reads, [&](const MemoryUse::Read &read) {
        return read.address != write.in[WritePin::Address];
      }))
    refusePart(part, "has several ports, and a RAM in Logisim 2.7.1 has one");
  if (write.trigger == Trigger::Level && write.in[WritePin::Mask] != Bits(memory.dataWidth, kHigh))
    refusePart(part, "writes part of a word without a clock, which Logisim 2.7.1 cannot");
  const Bits data = draftRam(drafter, memory, use, use.reads[0].data);
  for (const MemoryUse::Read &read : use.reads)
    drafter.resolve(read.data, data);
}

} // namespace gatec::circ
