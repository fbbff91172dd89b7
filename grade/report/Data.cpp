// The reports that programs read.

#include "grade/report/Reports.h"
#include "grade/report/Text.h"

#include <llvm/Support/JSON.h>

namespace gatec::grade {
namespace {

using Json = llvm::json::OStream;

void writePoints(Json &json, StringRef key, std::optional<double> points) {
  json.attributeBegin(key);
  json.rawValue(points ? pointsText(*points) : "null");
  json.attributeEnd();
}

void writeTexts(Json &json, StringRef key, ArrayRef<std::string> texts) {
  if (!texts.empty())
    json.attributeArray(key, [&] {
      for (const std::string &text : texts)
        json.value(cleanText(text));
    });
}

void writeVerdict(Json &json, Outcome outcome, double score, double points) {
  json.attribute("outcome", outcomeName(outcome));
  json.attribute("passed", outcome == Outcome::Passed);
  writePoints(json, "score", isDecided(outcome) ? std::optional(score) : std::nullopt);
  writePoints(json, "max_score", points);
}

void writePartJson(Json &json, const Question &question, const PartResult &part) {
  json.attribute("name", cleanText(question.name));
  writeVerdict(json, part.outcome, question.score(part.credit), question.points);
  json.attribute("summary", cleanText(part.summary));
  writeTexts(json, "details", part.details);
  writeTexts(json, "hints", part.hints);
  if (!part.staffNote.empty())
    json.attribute("staff_note", cleanText(part.staffNote));
  if (part.rows.empty())
    return;
  json.attributeArray("failing_rows", [&] {
    for (const std::vector<std::string> &row : llvm::drop_begin(part.rows))
      json.object([&] {
        for (auto [heading, cell] : llvm::zip(part.rows.front(), row))
          json.attribute(cleanText(heading), cell);
      });
  });
}

void writeSubmissionJson(Json &json, const Gradebook &book, size_t index) {
  const Submission &submission = book.submissions[index];
  const Result &result = book.results[index];
  json.attribute("path", cleanText(submission.path));
  json.attribute("student", cleanText(submission.student.name));
  if (!submission.student.id.empty())
    json.attribute("id", cleanText(submission.student.id));
  json.attribute("late", submission.student.isLate);
  const double earned = earnedPoints(book.assignment, result);
  writeVerdict(json, result.outcome(), earned, book.assignment.points());
  writePoints(json, "earned_so_far", earned);
  writeTexts(json, "notes", result.notes);
  json.attributeArray("parts", [&] {
    for (size_t part = 0; part < result.parts.size(); ++part)
      json.object(
          [&] { writePartJson(json, book.assignment.questions[part], result.parts[part]); });
  });
}

void writeGradescopeTest(Json &json, const Question &question, const PartResult &part) {
  json.attribute("name", cleanText(question.name));
  json.attribute("name_format", "text");
  if (isDecided(part.outcome)) {
    writePoints(json, "score", question.score(part.credit));
    json.attribute("status", outcomeName(part.outcome));
  }
  writePoints(json, "max_score", question.points);
  json.attribute("output", (isDecided(part.outcome) ? "" : "Not scored. ") + feedbackText(part));
  json.attribute("output_format", "text");
  json.attribute("visibility", question.isHidden ? "hidden" : "visible");
  json.attributeObject("extra_data", [&] { json.attribute("outcome", outcomeName(part.outcome)); });
}

} // namespace

void writeJson(const Gradebook &book, raw_ostream &out) {
  Json json(out, 2);
  json.object([&] {
    json.attribute("assignment", cleanText(book.assignment.title));
    json.attributeArray("submissions", [&] {
      for (size_t index = 0; index < book.results.size(); ++index)
        json.object([&] { writeSubmissionJson(json, book, index); });
    });
    json.attributeArray("similar", [&] {
      for (const SimilarPair &pair : book.similar)
        json.object([&] {
          json.attribute("first", cleanText(book.submissions[pair.first].path));
          json.attribute("second", cleanText(book.submissions[pair.second].path));
          writePoints(json, "share", pair.share);
          json.attribute("layout_features", pair.layoutFeatures);
          json.attribute("structure_features", pair.structureFeatures);
        });
    });
  });
  out << '\n';
}

void writeGradescopeResults(const Gradebook &book, raw_ostream &out) {
  const Result &result = book.results.front();
  const std::vector<Question> &questions = book.assignment.questions;
  Json json(out, 2);
  json.object([&] {
    // Gradescope demands a total, so work with no score gets one that no work can earn.
    const std::optional<double> score = scoreOf(book.assignment, result);
    writePoints(json, "score", score.value_or(-1));
    json.attribute("output", score ? ""
                                   : "Not graded yet: -1 is not a score. Some parts could not be "
                                     "judged. Hand it in again, or ask the course staff.");
    json.attribute("output_format", "text");
    json.attribute("stdout_visibility", "hidden");
    json.attributeObject("extra_data",
                         [&] { json.attribute("outcome", outcomeName(result.outcome())); });
    json.attributeArray("tests", [&] {
      for (size_t part = 0; part < questions.size(); ++part)
        json.object([&] { writeGradescopeTest(json, questions[part], result.parts[part]); });
    });
  });
  out << '\n';
}

void writeJunit(const Gradebook &book, raw_ostream &out) {
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\""
      << markupText(book.assignment.title) << "\">\n";
  for (auto [submission, result] : llvm::zip(book.submissions, book.results)) {
    const std::string name = markupText(submission.student.name);
    size_t failures = 0, errors = 0;
    for (const PartResult &part : result.parts) {
      failures += part.outcome == Outcome::Failed;
      errors += !isDecided(part.outcome);
    }
    out << formatv("  <testsuite name=\"{0}\" tests=\"{1}\" failures=\"{2}\" errors=\"{3}\">\n",
                   name, result.parts.size(), failures, errors);
    for (auto [question, part] : llvm::zip(book.assignment.questions, result.parts)) {
      out << "    <testcase classname=\"" << name << "\" name=\"" << markupText(question.name)
          << "\">";
      if (part.outcome != Outcome::Passed)
        out << formatv("<{0} message=\"{1}\">{2}</{0}>",
                       isDecided(part.outcome) ? "failure" : "error", markupText(part.summary),
                       markupText(feedbackText(part)));
      out << "</testcase>\n";
    }
    out << "  </testsuite>\n";
  }
  out << "</testsuites>\n";
}

} // namespace gatec::grade
