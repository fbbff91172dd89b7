#include "grade/Gradebook.h"

#include "grade/report/Reports.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>

namespace gatec::grade {

Gradebook gradeClass(const Assignment &assignment, const Roster &roster,
                     const GradeOptions &options, function_ref<void(size_t)> progress) {
  const bool writesPages = !options.reportFolder.empty();
  if (const std::string folder = options.reportFolder + "/students"; writesPages)
    if (const std::error_code error = llvm::sys::fs::create_directories(folder))
      fail("cannot-write", {folder}, "cannot make the folder: " + error.message());
  auto writePage = [&](size_t index, const Graded &graded) {
    const Submission &submission = roster.submissions[index];
    if (writesPages)
      writeFile(options.reportFolder + "/" + pagePath(submission, index),
                [&](raw_ostream &out) { writeStudentPage(assignment, submission, graded, out); });
  };
  auto run = [&](size_t index, Send send) {
    SubmissionFolder folder(assignment.provided);
    folder.unpack(roster.submissions[index], roster);
    auto report = [&](const Result &result) { send(encodeResult(result)); };
    const Graded graded = gradeSubmission(assignment, folder, writesPages, report);
    if (graded.result.outcome() != Outcome::Passed)
      report(graded.result);
    writePage(index, graded);
  };

  Gradebook book{assignment, roster.submissions, std::vector<Result>(roster.submissions.size())};
  size_t done = 0;
  auto finish = [&](size_t index, StringRef message, StringRef failure) {
    Result &result = book.results[index];
    if (message.empty())
      result.parts.assign(
          assignment.questions.size(),
          {Outcome::Unjudged, "gatec could not judge this: " + failure.str() + "."});
    else
      result = decodeResult(message);
    if (!failure.empty())
      writePage(index, {result});
    progress(++done);
  };
  runInWorkers({roster.submissions.size(), run, finish}, options.limits);
  book.similar = findSimilarPairs(book.results, assignment.starterFingerprint);
  return book;
}

double earnedPoints(const Assignment &assignment, const Result &result) {
  double total = 0;
  for (auto [question, part] : llvm::zip(assignment.questions, result.parts))
    if (isDecided(part.outcome))
      total += question.score(part.credit);
  return total;
}

std::optional<double> scoreOf(const Assignment &assignment, const Result &result) {
  return isDecided(result.outcome()) ? std::optional(earnedPoints(assignment, result))
                                     : std::nullopt;
}

std::string pagePath(const Submission &submission, size_t index) {
  constexpr size_t kLongestName = 40;
  std::string name = submission.student.name.substr(0, kLongestName);
  std::ranges::replace_if(name, std::not_fn(llvm::isAlnum), '_');
  return formatv("students/{0}-{1}.html", index + 1, name);
}

} // namespace gatec::grade
