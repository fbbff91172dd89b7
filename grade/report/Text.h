#pragma once

// Students' text stays text, whatever it is written into.

#include "grade/Assignment.h"

namespace gatec::grade {

/// Valid UTF-8 with no control characters, cut to a length that a person could read.
std::string cleanText(StringRef text);
/// The same, escaped for HTML or XML.
std::string markupText(StringRef text);
/// "7.5", not "7.500000".
std::string pointsText(double points);
/// "7.5 / 10", or why there is no score.
std::string scoreText(Outcome outcome, double score, double points);
/// Everything that a student is told of a part, a line at a time.
std::string feedbackText(const PartResult &part, StringRef indent = {});

/// These two start and end a page that needs no other file.
void beginPage(StringRef title, raw_ostream &out);
void endPage(raw_ostream &out);

} // namespace gatec::grade
