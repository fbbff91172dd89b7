#include "passes/netlist/RailLogic.h"

#include "passes/netlist/SmallFunctions.h"

namespace gatec {

Rails RailLogic::defined(Value data) {
  const Value none = ops.zeros(ops.width(data));
  return {data, none, none};
}

Value RailLogic::without(Value a, Value mask) {
  return ops.isZero(mask) ? a : ops.bitAnd({a, ops.bitNot(mask)});
}

Value RailLogic::onRail(const Cell &cell, ArrayRef<Rails> operands, Rail rail) {
  SmallVector<Value, 8> values;
  for (const Rails &operand : operands)
    values.push_back(operand[rail]);
  if (cell.op == Op::Mux)
    values[0] = operands[0].data;
  return ops.remake(cell, values);
}

Rails RailLogic::lower(const Cell &cell, ArrayRef<Rails> operands) {
  switch (cell.op) {
  case Op::TriState: return lowerTriState(operands[0], operands[1]);
  case Op::Bus: return lowerBus(cell.width, operands);
  case Op::Pull: return replaceBits(operands[0], operands[0].floating, operands[1]);
  case Op::OrElse: return replaceBits(operands[0], operands[0].undefined, operands[1]);
  case Op::Undefined: return defined(operands[0].undefined);
  case Op::Floating: return defined(operands[0].floating);
  case Op::Taint:
    return {operands[0].data, operands[1].data, ops.bitAnd({operands[1].data, operands[2].data})};
  default: break;
  }

  Rails result = defined(onRail(cell, operands, Rail::Data));
  if (llvm::all_of(operands, [&](const Rails &operand) { return ops.isZero(operand.undefined); }))
    return result;
  if (cell.op == Op::Mux)
    return lowerMux(cell, operands);
  if (isGate(cell.op)) {
    result.undefined = gateErrors(cell.op, operands);
  } else if (isArithmetic(cell.op) || cell.op == Op::MemoryRead) {
    const Value spoilt = ops.bitOr({isUndefined(operands.front()), isUndefined(operands.back())});
    result.undefined = ops.repeat(spoilt, cell.width);
  } else {
    result.undefined = onRail(cell, operands, Rail::Undefined);
    result.floating = onRail(cell, operands, Rail::Floating);
  }
  return result;
}

Value RailLogic::gateErrors(Op op, ArrayRef<Rails> operands) {
  SmallVector<Value, 8> undefined;
  for (const Rails &operand : operands)
    if (!ops.isZero(operand.undefined))
      undefined.push_back(operand.undefined);
  SmallVector<Value, 8> terms{ops.bitOr(undefined)};
  if (op != Op::And && op != Op::Or)
    return terms[0];
  // A defined 0 decides an AND, and a defined 1 an OR.
  for (const Rails &operand : operands) {
    if (undefined.size() == 1 && operand.undefined == undefined[0])
      continue;
    const Value yields = op == Op::And ? operand.data : ops.bitNot(operand.data);
    terms.push_back(ops.bitOr({yields, operand.undefined}));
  }
  return ops.bitAnd(terms);
}

Rails RailLogic::lowerMux(const Cell &cell, ArrayRef<Rails> operands) {
  const Rails select = operands[0];
  const Value lost = isUndefined(select);
  const Value noError = ops.equals(without(select.undefined, select.floating), 0);
  return {onRail(cell, operands, Rail::Data),
          ops.bitOr({ops.repeat(lost, cell.width), onRail(cell, operands, Rail::Undefined)}),
          ops.mux(lost, {onRail(cell, operands, Rail::Floating), ops.repeat(noError, cell.width)})};
}

Rails RailLogic::lowerTriState(Rails enable, Rails a) {
  const unsigned width = ops.width(a.data);
  const Value off = ops.repeat(ops.bitNot(enable.data), width);
  const Value broken = ops.repeat(enable.undefined, width);
  return {a.data, ops.bitOr({off, broken, a.undefined}),
          without(ops.bitOr({off, a.floating}), broken)};
}

Rails RailLogic::lowerBus(unsigned width, ArrayRef<Rails> drivers) {
  SmallVector<Value, 8> high{ops.zeros(width)};
  SmallVector<Value, 8> low = high;
  SmallVector<Value, 8> undefined = high;
  SmallVector<Value, 8> floating{ops.ones(width)};
  unsigned active = 0;
  for (const Rails &driver : drivers) {
    if (ops.isAllOnes(driver.floating))
      continue;
    ++active;
    high.push_back(without(driver.data, driver.floating));
    low.push_back(without(ops.bitNot(driver.data), driver.floating));
    undefined.push_back(without(driver.undefined, driver.floating));
    floating.push_back(driver.floating);
  }
  Rails result{.data = ops.bitOr(high), .floating = ops.bitAnd(floating)};
  if (active > 1)
    undefined.push_back(ops.bitAnd({result.data, ops.bitOr(low)}));
  undefined.push_back(result.floating);
  result.undefined = ops.bitOr(undefined);
  if (busesAsMuxes && active > 0)
    result.data = firstDriver(drivers);
  for (Rail rail : kRails)
    result[rail] = reduced(result[rail]);
  return result;
}

Value RailLogic::reduced(Value value) {
  const std::optional<SimplerBit> simpler = findSimplerBit(ops.module, value);
  if (!simpler)
    return value;
  const Value plain = simpler->value == kNoValue ? ops.zeros(1) : simpler->value;
  return simpler->inverted ? ops.bitNot(plain) : plain;
}

/// Drivers that disagree give E, so the Data rail may follow any one that is on.
Value RailLogic::firstDriver(ArrayRef<Rails> drivers) {
  Value data = kNoValue;
  for (const Rails &driver : llvm::reverse(drivers)) {
    if (ops.isAllOnes(driver.floating))
      continue;
    const Cell &mask = ops.module[driver.floating];
    const Value off = mask.op == Op::SignExtend ? mask.operands[0] : driver.floating;
    if (data == kNoValue)
      data = driver.data;
    else if (ops.width(off) == 1)
      data = ops.choose(off, data, driver.data);
    else
      data = replaceBits(defined(driver.data), driver.floating, defined(data)).data;
  }
  return data;
}

Rails RailLogic::replaceBits(Rails a, Value where, Rails b) {
  if (ops.isZero(where))
    return a;
  auto blend = [&](Value kept, Value fallback) {
    if (ops.isAllOnes(fallback))
      return ops.bitOr({kept, where});
    return ops.bitOr({without(kept, where), ops.bitAnd({fallback, where})});
  };
  return {blend(a.data, b.data), blend(a.undefined, b.undefined), ops.bitAnd({where, b.floating})};
}

} // namespace gatec
