#pragma once

// Word operations as gates. These favour few gates over short paths.

#include "ir/LogicGraph.h"

namespace gatec {

Bits constantBits(uint64_t value, unsigned width);
Signal gateOfBits(LogicGraph &graph, Op op, ArrayRef<Signal> operands);
Bits muxOfBits(LogicGraph &graph, const Bits &select, std::vector<Bits> arms);
/// Any operation for which isArithmetic() holds.
Bits arithmeticOfBits(LogicGraph &graph, Op op, const Bits &a, const Bits &b);
Bits romOfBits(LogicGraph &graph, const Memory &memory, const Bits &address);

} // namespace gatec
