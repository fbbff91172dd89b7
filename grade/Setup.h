#pragma once

// What staff make before any work comes in.

#include "grade/Assignment.h"

namespace gatec::grade {

/// An assignment file for a reference design, to be saved in `folder`.
void draftAssignment(const DesignSource &reference, StringRef folder, raw_ostream &out);

/// A Gradescope autograder: the assignment's files, this very program and the libraries that it
/// has loaded, so that it runs on any Linux for the same kind of processor.
void writeAutograder(const Assignment &assignment, ArrayRef<std::string> paths, raw_ostream &out);

} // namespace gatec::grade
