#pragma once

#include "ir/MixedCircuit.h"

namespace gatec {

/// A fault that is real if the circuit's inputs can make a one-bit cell 1.
struct Suspicion {
  Diagnostic diagnostic;
  Value condition = kNoValue;
};

/// Turns the devices of a circuit into cells, and so gives every net's Wire its driver. A stage
/// that is always pulled exactly one way becomes plain gates; any other can give x or E. Each
/// stage of transistors takes one unit of time.
///
/// With `suspicions`, it also lists the ways in which each stage could misbehave.
void recoverLogic(MixedCircuit &circuit, std::vector<Suspicion> *suspicions = nullptr);

} // namespace gatec
