#pragma once

#include <cstdint>

namespace gatec {

/// What a cell computes. Every bit is 0, 1, x (floating) or E (error); x and E are "undefined".
/// Unless stated, operands are as wide as the result, and controls are one bit wide.
enum class Op : uint8_t {
  // Wiring passes all four values through.
  Input,      ///< The input port numbered `parameter`.
  Constant,   ///< The value `parameter`.
  Wire,       ///< (a). Names a net, or stands for one whose driver is made later.
  Slice,      ///< (a). The bits of `a` from `parameter` up.
  Concat,     ///< (lowest, ..., highest)
  SignExtend, ///< (a). Repeats the top bit of `a`.

  // Gates give E for a bit that depends on an undefined one: 0 AND x is 0, and 1 AND x is E.
  Not, ///< (a)
  And, ///< (a, b, ...)
  Or,  ///< (a, b, ...)
  Xor, ///< (a, b, ...)

  /// (select, arm 0, ..., arm 2^n - 1). Passes the chosen arm as it is. Gives all E if a select
  /// bit is E, else all x if one is x.
  Mux,

  // Arithmetic on (a, b) gives all E if any operand bit is undefined.
  Add,
  Sub,
  Mul,
  MulHigh,          ///< The upper half of the unsigned product.
  Div,              ///< Dividing by zero gives all ones,
  Rem,              ///< and leaves `a` as the remainder.
  Equal,            ///< One bit.
  Less,             ///< One bit.
  SignedLess,       ///< One bit.
  ShiftLeft,        ///< The distance `b` has any width, and may pass the width of `a`.
  ShiftRight,       ///< Likewise.
  SignedShiftRight, ///< Likewise.

  // These make and inspect x and E. resolveValues() removes them.
  TriState,  ///< (enable, a). `a` if enable is 1, all x if it is 0, else all E.
  Bus,       ///< (drivers...). x yields to any other value, and 0 against 1 is E.
  Pull,      ///< (a, b). Each x bit of `a` is replaced by that bit of `b`.
  OrElse,    ///< (a, b). Each undefined bit of `a` is replaced by that bit of `b`.
  Undefined, ///< (a). 1 for each x or E bit, else 0.
  Floating,  ///< (a). 1 for each x bit, else 0.
  /// (a, undefined, floating). Overrules what is defined: a bit is x where both masks are 1, E
  /// where only the first is, and elsewhere what `a` would be had each undefined bit behind it
  /// been some 0 or 1. A part with its own rules for x and E is plain logic under one Taint.
  Taint,

  // State. Logic settles, then all of these sample at once, and that round repeats until nothing
  // changes. A control is active only when it is 1. An edge is a step straight from 0 to 1, or
  // from 1 to 0 if `trigger` is Falling. Data is stored as it is, x and E included.
  /// (clock, enable, data, clear, load, loadData). Starts at `parameter`. At any time `clear`
  /// forces 0, and failing that `load` forces `loadData`.
  Register,
  Latch,    ///< (enable, data). Starts at `parameter`.
  Previous, ///< (a). What `a` was in the round before. Starts at `parameter`.
  /// (address). Reads the memory numbered `parameter`. All E if the address is undefined.
  MemoryRead,
  /// (clock, enable, address, data, mask). No result. Stores the bits of `data` that `mask`
  /// selects, on an edge, or in every round if `trigger` is Level. An undefined address stores
  /// nothing, and an undefined data bit stores 0. Later cells win.
  MemoryWrite,
  MemoryClear, ///< (clear). No result. Zeroes the memory, and wins over writes.

  /// (a). Follows `a`, every pulse included, `parameter` time units later (at least 1). Starts
  /// as x. All other cells take no time.
  Delay,

  /// (one operand for each input port, in port order). No result. A copy of the module numbered
  /// `parameter`.
  Instance,
  InstanceOutput, ///< (instance). Its port numbered `parameter`.
};

enum class Trigger : uint8_t { Rising, Falling, Level };

/// Operand positions, for the cells that have many.
struct RegisterPin {
  enum { Clock, Enable, Data, Clear, Load, LoadData };
};
struct WritePin {
  enum { Clock, Enable, Address, Data, Mask };
};

inline bool isGate(Op op) { return op >= Op::Not && op <= Op::Xor; }
inline bool isArithmetic(Op op) { return op >= Op::Add && op <= Op::SignedShiftRight; }
inline bool isComparison(Op op) { return op >= Op::Equal && op <= Op::SignedLess; }
inline bool isShift(Op op) { return op >= Op::ShiftLeft && op <= Op::SignedShiftRight; }
inline bool isFourValued(Op op) { return op >= Op::TriState && op <= Op::Taint; }
/// Whether the result is stored, so that it does not follow the operands within a round.
inline bool holdsValue(Op op) { return op >= Op::Register && op <= Op::Previous; }
inline bool changesMemory(Op op) { return op == Op::MemoryWrite || op == Op::MemoryClear; }
inline bool usesMemory(Op op) { return op == Op::MemoryRead || changesMemory(op); }

} // namespace gatec
