#pragma once

#include "passes/prove/Search.h"

namespace gatec {

enum class Verdict { Equal, Different, Undecided };

struct LogicComparison {
  Verdict verdict = Verdict::Undecided;
  /// When Different: a value for each of sources(), and the first of sinks() that then differs.
  std::vector<bool> sources;
  size_t sink = 0;
};

/// Compares the logic of two graphs whose sources() and sinks() pair up by position, as they do
/// after LogicGraph::withLogic. State is not run: it is just more sources and sinks.
///
/// `care` reads the same sources, or the first few. It has one output bit for all sinks, or one
/// for each of the first sinks, which is 1 where the sink matters.
LogicComparison compareLogic(const LogicGraph &a, const LogicGraph &b,
                             const LogicGraph *care = nullptr, const SearchOptions &options = {});

} // namespace gatec
