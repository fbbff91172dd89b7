#include "grade/report/Reports.h"
#include "grade/report/Text.h"

namespace gatec::grade {
namespace {

void writeRows(ArrayRef<std::vector<std::string>> rows, raw_ostream &out) {
  if (rows.empty())
    return;
  out << "<div class=\"scroll\"><table>\n";
  for (const std::vector<std::string> &row : rows) {
    out << "<tr>";
    for (const std::string &cell : row)
      out << (&row == rows.begin() ? "<th>" : "<td>") << markupText(cell);
    out << '\n';
  }
  out << "</table></div>\n";
}

void writeParagraphs(ArrayRef<std::string> paragraphs, raw_ostream &out) {
  for (const std::string &paragraph : paragraphs)
    out << "<p>" << markupText(paragraph) << "</p>\n";
}

void beginSection(StringRef tone, StringRef name, StringRef verdict, raw_ostream &out) {
  out << "<section class=\"" << tone << "\">\n<h2><span class=\"verdict\">" << verdict << "</span>"
      << markupText(name) << "</h2>\n";
}

void writePart(const Question &question, const PartResult &part, ArrayRef<Figure> figures,
               raw_ostream &out) {
  beginSection(outcomeName(part.outcome), question.name,
               scoreText(part.outcome, question.score(part.credit), question.points), out);
  writeParagraphs(part.summary, out);
  writeRows(part.rows, out);
  writeParagraphs(part.details, out);
  if (!part.hints.empty()) {
    out << "<p><strong>Hints</strong></p>\n<ul>\n";
    for (const std::string &hint : part.hints)
      out << "<li>" << markupText(hint) << '\n';
    out << "</ul>\n";
  }
  for (const Figure &figure : figures)
    out << "<figure><figcaption>" << markupText(figure.caption) << "</figcaption>\n"
        << figure.svg << "</figure>\n";
  out << "</section>\n";
}

/// Hidden parts are left out, as the total would give their results away.
std::string describeTotal(const Assignment &assignment, const Result &result) {
  double earned = 0, decided = 0, open = 0;
  bool hasOpen = false, hasHidden = false;
  for (auto [question, part] : llvm::zip(assignment.questions, result.parts)) {
    hasHidden |= question.isHidden;
    if (question.isHidden)
      continue;
    hasOpen |= !isDecided(part.outcome);
    (isDecided(part.outcome) ? decided : open) += question.points;
    earned += isDecided(part.outcome) ? question.score(part.credit) : 0;
  }
  if (hasOpen && decided == 0)
    return "This has no score yet. The course staff will look at it.";
  std::string text = formatv("{0} of {1} points{2}.", pointsText(earned), pointsText(decided),
                             hasHidden ? " on the parts shown" : "");
  if (hasOpen)
    text += formatv(" The course staff will look at the other {0}.", pointsText(open));
  return text;
}

} // namespace

void writeStudentPage(const Assignment &assignment, const Submission &submission,
                      const Graded &graded, raw_ostream &out) {
  const Student &student = submission.student;
  beginPage(assignment.title + ": " + student.name, out);
  out << "<h1>" << markupText(assignment.title) << "</h1>\n<p class=\"quiet\">"
      << markupText(student.name) << (student.isLate ? ", handed in late" : "")
      << "</p>\n<p><strong>" << describeTotal(assignment, graded.result) << "</strong></p>\n";
  writeParagraphs(graded.result.notes, out);
  for (size_t index = 0; index < assignment.questions.size(); ++index) {
    const Question &question = assignment.questions[index];
    if (question.isHidden) {
      beginSection("hidden", question.name, "? / " + pointsText(question.points), out);
      out << "<p>The result of this part is hidden.</p>\n</section>\n";
      continue;
    }
    writePart(question, graded.result.parts[index],
              graded.figures.empty() ? ArrayRef<Figure>() : ArrayRef<Figure>(graded.figures[index]),
              out);
  }
  endPage(out);
}

} // namespace gatec::grade
