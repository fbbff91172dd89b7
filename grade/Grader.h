#pragma once

#include "grade/Assignment.h"

namespace gatec::grade {

/// A drawing for the student's page.
struct Figure {
  std::string caption;
  std::string svg;
};

struct Graded {
  Result result;
  /// For each part. A hidden one has none.
  std::vector<std::vector<Figure>> figures;
};

/// `settled` is called before the search for hints, so that a verdict outlives a search that runs
/// out of time.
Graded gradeSubmission(const Assignment &assignment, const SubmissionFolder &folder, bool draws,
                       function_ref<void(const Result &)> settled);

} // namespace gatec::grade
