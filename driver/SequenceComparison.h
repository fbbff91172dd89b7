#pragma once

#include "driver/DesignPair.h"

namespace gatec {

/// The part of checkEquivalence() for designs with state or loops.
void compareSequences(const DesignPair &pair, const EquivalenceOptions &options,
                      EquivalenceResult &result);

// Why there is no proof.
constexpr const char *kOutOfEffort = "the proof needs more work than was allowed";
constexpr const char *kNotConfirmed =
    "the settled logic differs or does not settle, but simulation did not confirm a difference";

} // namespace gatec
