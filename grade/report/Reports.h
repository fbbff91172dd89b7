#pragma once

#include "grade/Gradebook.h"
#include "grade/Grader.h"

namespace gatec::grade {

/// It holds nothing of a hidden part but its name and points, and nothing of the reference.
void writeStudentPage(const Assignment &assignment, const Submission &submission,
                      const Graded &graded, raw_ostream &out);
void writeOverview(const Gradebook &book, raw_ostream &out);
/// For a terminal.
void writeSummary(const Gradebook &book, raw_ostream &out);
void writeJson(const Gradebook &book, raw_ostream &out);
void writeJunit(const Gradebook &book, raw_ostream &out);
/// Gradescope's results.json, for the first submission.
void writeGradescopeResults(const Gradebook &book, raw_ostream &out);
void writeCanvasGradebook(const Gradebook &book, raw_ostream &out);
/// Fills in the worksheet that Moodle gave, and returns the students for whom it has no row.
std::vector<std::string> fillMoodleWorksheet(const Gradebook &book, StringRef worksheet,
                                             StringRef path, raw_ostream &out);

} // namespace gatec::grade
