#include "backends/verilog/Memories.h"
#include "backends/verilog/ModuleWriter.h"
#include "backends/verilog/Settling.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>

namespace gatec::verilog {
namespace {

/// Some statements, as lines indented from the first.
struct Block {
  std::vector<std::string> lines;
  unsigned statements = 0;

  static Block of(std::string statement) { return {{std::move(statement)}, 1}; }
  bool isIf() const { return statements == 1 && StringRef(lines.front()).startswith("if ("); }
  bool fitsAfterIf() const { return lines.size() == 1 && !isIf(); }

  void append(const Block &more) {
    llvm::append_range(lines, more.lines);
    statements += more.statements;
  }
  void appendIndented(const Block &inner) {
    for (const std::string &line : inner.lines)
      lines.push_back("  " + line);
  }
};

/// `if (condition) then else otherwise`. An empty `otherwise` is left out.
Block ifElse(const std::string &condition, const Block &then, const Block &otherwise = {}) {
  const std::string head = "if (" + condition + ") ";
  Block result = Block::of(head + (then.fitsAfterIf() ? then.lines.front() : "begin"));
  if (!then.fitsAfterIf()) {
    result.appendIndented(then);
    result.lines.emplace_back("end");
  }
  if (otherwise.lines.empty())
    return result;
  if (then.fitsAfterIf())
    result.lines.emplace_back("else ");
  else
    result.lines.back() += " else ";
  if (otherwise.isIf() || otherwise.fitsAfterIf()) {
    result.lines.back() += otherwise.lines.front();
    llvm::append_range(result.lines, llvm::drop_begin(otherwise.lines));
  } else {
    result.lines.back() += "begin";
    result.appendIndented(otherwise);
    result.lines.emplace_back("end");
  }
  return result;
}

class AlwaysWriter {
public:
  explicit AlwaysWriter(ModuleWriter &writer)
      : writer(writer), module(writer.module), expressions(writer.expressions) {}

  void run() {
    for (const std::vector<Value> &group : registerGroups())
      writeRegisters(group);
    for (const auto &[control, latches] : latchGroups())
      writeLatches(latches);
    for (const MemoryUse &use : findMemoryUses(module))
      if (!use.isRom())
        writeMemoryChanges(use);
  }

private:
  bool isActive(Value control) const { return module.constant(control) != 0U; }

  void writeAlways(const std::string &events, const Block &body, ArrayRef<Value> stored = {}) {
    const bool waits = !stored.empty() && waitsToSettle(module[stored.front()]);
    const std::string head = "always @(" + events + ")" + (waits ? " `SETTLED" : "");
    Block block = Block::of(head + (body.statements > 1 ? " begin" : ""));
    if (body.fitsAfterIf())
      block.lines.front() += " " + body.lines.front();
    else
      block.appendIndented(body);
    if (body.statements > 1)
      block.lines.emplace_back("end");
    if (block.lines.size() > 1 || !std::exchange(followsOneLiner, true))
      writer.out.gap();
    followsOneLiner = block.lines.size() == 1;
    for (Value value : stored)
      writer.writeNote(value);
    for (const std::string &line : block.lines)
      writer.out.line(line);
  }

  /// With its events listed, lint takes a latch as meant.
  void writeLevelSensitive(function_ref<Block()> makeBody, ArrayRef<Value> stored = {}) {
    expressions.takeNamesRead();
    const Block body = makeBody();
    std::vector<StringRef> events;
    for (Value read : expressions.takeNamesRead())
      events.emplace_back(writer.names.cells[read]);
    writeAlways(llvm::join(events, " or "), body, stored);
  }

  std::string clockEdge(const Cell &cell) {
    return expressions.edge(cell.operands[0], cell.trigger == Trigger::Rising);
  }

  Block when(Value enable, const Block &body) {
    return module.constant(enable) == 1U ? body : ifElse(expressions.condition(enable), body);
  }

  Block assignment(Value target, const std::string &formula) const {
    return Block::of(writer.names.cells[target] + " <= " + formula + ";");
  }

  bool isInlineChoice(Value value) const {
    return writer.layout.isInline(value) && module[value].op == Op::Mux &&
           module[value].operands.size() == 3;
  }

  /// Multiplexers in front of a register become `if` and `case`, and arms that keep its value go.
  Block store(Value target, Value data) {
    const Cell &cell = module[data];
    if (data == target)
      return {};
    if (writer.layout.isInline(data) && isCase(cell))
      return caseStatement(target, cell);
    if (!isInlineChoice(data))
      return assignment(target, expressions.assigned(data));
    const bool onOne = cell.operands[2] != target;
    const std::string condition = expressions.condition(cell.operands[0], onOne);
    const Block then = store(target, cell.operands[onOne ? 2 : 1]);
    return ifElse(condition, then, onOne ? store(target, cell.operands[1]) : Block{});
  }

  Block caseStatement(Value target, const Cell &mux) {
    Block block = Block::of("case (" + expressions.text(mux.operands[0]) + ")");
    for (const CaseArm &arm : caseArms(mux))
      block.lines.push_back("  " + expressions.caseLabel(mux, arm) + " " +
                            assignment(target, expressions.assigned(arm.value)).lines.front());
    block.lines.emplace_back("endcase");
    return block;
  }

  /// One plain choice is shorter as `?:`, unless it reads as a reset or a hold.
  Block update(Value target, Value data) {
    const bool branches =
        data != target &&
        (!isInlineChoice(data) || llvm::any_of(module[data].operands, [&](Value arm) {
          return arm == target || isInlineChoice(arm) || module.constant(arm);
        }));
    return branches ? store(target, data) : assignment(target, expressions.assigned(data));
  }

  /// Registers with the same enable share an `if`.
  Block updates(ArrayRef<Value> registers) {
    const Value always = module.cells.size();
    llvm::MapVector<Value, Block> byEnable;
    for (Value value : registers) {
      const Value enable = module[value].operands[RegisterPin::Enable];
      byEnable[module.constant(enable) ? always : enable].append(
          update(value, module[value].operands[RegisterPin::Data]));
    }
    Block body;
    for (const auto &[enable, statements] : byEnable)
      body.append(enable == always ? statements : when(enable, statements));
    return body;
  }

  /// Latches with the same enable share a block.
  llvm::MapVector<uint64_t, std::vector<Value>> latchGroups() const {
    llvm::MapVector<uint64_t, std::vector<Value>> groups;
    for (Value value : writer.layout.order)
      if (const Cell &cell = module[value]; cell.op == Op::Latch)
        groups[uint64_t{cell.operands[0]} * 2 + waitsToSettle(cell)].push_back(value);
    return groups;
  }

  void writeLatches(ArrayRef<Value> group) {
    auto makeBody = [&] {
      Block body;
      for (Value value : group)
        body.append(update(value, module[value].operands[1]));
      return when(module[group.front()].operands[0], body);
    };
    writeLevelSensitive(makeBody, group);
  }

  /// Registers with the same clock, clear and preset share a block.
  std::vector<std::vector<Value>> registerGroups() const {
    std::map<std::tuple<Value, Trigger, Value, Value>, size_t> positions;
    std::vector<std::vector<Value>> groups;
    for (Value value : writer.layout.order) {
      const Cell &cell = module[value];
      if (cell.op != Op::Register)
        continue;
      auto control = [&](unsigned pin) {
        return isActive(cell.operands[pin]) ? cell.operands[pin] : kNoValue;
      };
      const auto [entry, isNew] =
          positions.try_emplace({cell.operands[RegisterPin::Clock], cell.trigger,
                                 control(RegisterPin::Clear), control(RegisterPin::Load)},
                                groups.size());
      groups.resize(groups.size() + isNew);
      groups[entry->second].push_back(value);
    }
    return groups;
  }

  void writeRegisters(ArrayRef<Value> group) {
    Block body = updates(group), cleared, loaded;
    for (Value value : group) {
      cleared.append(assignment(value, literal(0, module[value].width)));
      loaded.append(
          assignment(value, expressions.text(module[value].operands[RegisterPin::LoadData])));
    }
    const Cell &first = module[group.front()];
    const Value clear = first.operands[RegisterPin::Clear];
    const Value load = first.operands[RegisterPin::Load];
    std::string events = clockEdge(first);
    for (Value control : {clear, load})
      if (isActive(control))
        events += " or " + expressions.edge(control, true);
    if (isActive(load))
      body = ifElse(expressions.condition(load), loaded, body);
    if (isActive(clear))
      body = ifElse(expressions.condition(clear), cleared, body);
    writeAlways(events, body, group);
  }

  Block storeWord(const Cell &write) {
    const uint64_t mask = *module.constant(write.operands[WritePin::Mask]);
    std::string target = writer.names.memories[write.parameter] + "[" +
                         expressions.text(write.operands[WritePin::Address]) + "]";
    if (mask != lowMask(module.memories[write.parameter].dataWidth))
      target = sliceText(target, llvm::countTrailingZeros(mask), llvm::countPopulation(mask));
    const std::string data = expressions.assigned(write.operands[WritePin::Data]);
    return when(write.operands[WritePin::Enable], Block::of(target + " <= " + data + ";"));
  }

  /// Yosys takes minutes over a store to one bit of a long vector, and seconds over a shift.
  Block storeFlag(const Cell &write) {
    constexpr unsigned kLeastAddressWidth = 9, kMostAddressWidth = 16;
    const unsigned width = module.memories[write.parameter].addressWidth;
    if (module.constant(write.operands[WritePin::Data]) != 1U || write.trigger == Trigger::Level ||
        width < kLeastAddressWidth || width > kMostAddressWidth)
      return storeWord(write);
    return when(
        write.operands[WritePin::Enable],
        Block::of(formatv("{0} <= {0} | (1 << {1});", writer.names.memories[write.parameter],
                          expressions.text(write.operands[WritePin::Address]))));
  }

  /// `writes` share a clock, or are all level-triggered.
  void writeMemoryBlock(ArrayRef<Value> writes, const Cell *clear) {
    auto makeBody = [&] {
      Block body;
      for (Value write : writes)
        body.append(clear && writes.size() == 1 ? storeFlag(module[write])
                                                : storeWord(module[write]));
      if (!clear)
        return body;
      const Block cleared = Block::of(writer.names.memories[clear->parameter] + " <= 0;");
      return ifElse(expressions.condition(clear->operands[0]), cleared, body);
    };
    if (writes.empty() || module[writes.front()].trigger == Trigger::Level)
      return writeLevelSensitive(makeBody);
    const std::string orClear = clear ? " or " + expressions.edge(clear->operands[0], true) : "";
    writeAlways(clockEdge(module[writes.front()]) + orClear, makeBody());
  }

  void writeMemoryChanges(const MemoryUse &use) {
    ArrayRef<Value> rest = use.writes;
    do {
      const ArrayRef<Value> together = rest.take_while([&](Value write) {
        return module[write].trigger == module[rest.front()].trigger &&
               module[write].operands[0] == module[rest.front()].operands[0];
      });
      writeMemoryBlock(together, use.clears.empty() ? nullptr : &module[use.clears.front()]);
      rest = rest.drop_front(together.size());
    } while (!rest.empty());
  }

  ModuleWriter &writer;
  const Module &module;
  Expressions &expressions;
  bool followsOneLiner = false;
};

} // namespace

void writeAlwaysBlocks(ModuleWriter &writer) { AlwaysWriter(writer).run(); }

} // namespace gatec::verilog
