#pragma once

#include "passes/netlist/Folder.h"

namespace gatec {

/// A four-valued word as three two-valued ones. See `Rail`.
struct Rails {
  Value data = kNoValue;
  Value undefined = kNoValue;
  Value floating = kNoValue;

  Value &operator[](Rail rail) {
    return rail == Rail::Data ? data : rail == Rail::Undefined ? undefined : floating;
  }
  Value operator[](Rail rail) const { return Rails(*this)[rail]; }
};

constexpr Rail kRails[] = {Rail::Data, Rail::Undefined, Rail::Floating};

/// Spells the four-valued rules of each stateless operation in two-valued logic. The Data rail is
/// the plain operation wherever it can be, so that nothing of the others shows once they are dead.
class RailLogic {
public:
  RailLogic(Folder &ops, bool busesAsMuxes) : ops(ops), busesAsMuxes(busesAsMuxes) {}

  Rails lower(const Cell &cell, ArrayRef<Rails> operands);

  Rails defined(Value data);
  Value isOne(Rails a) { return without(a.data, a.undefined); }
  Value isNotZero(Rails a) { return ops.bitOr({a.data, a.undefined}); }
  Value isUndefined(Rails a) { return ops.any(a.undefined); }
  Value without(Value a, Value mask);

private:
  Value onRail(const Cell &cell, ArrayRef<Rails> operands, Rail rail);
  Value gateErrors(Op op, ArrayRef<Rails> operands);
  Rails lowerMux(const Cell &cell, ArrayRef<Rails> operands);
  Rails lowerTriState(Rails enable, Rails a);
  Rails lowerBus(unsigned width, ArrayRef<Rails> drivers);
  Value firstDriver(ArrayRef<Rails> drivers);
  Value reduced(Value value);
  Rails replaceBits(Rails a, Value where, Rails b);

  Folder &ops;
  bool busesAsMuxes;
};

} // namespace gatec
