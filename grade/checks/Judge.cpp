#include "driver/MemoryImages.h"
#include "grade/checks/Checks.h"

namespace gatec::grade {

PartResult refusal(Outcome outcome, StringRef summary, const Diagnostic &reason) {
  const std::string where = reason.place.text();
  PartResult result{outcome, summary.str()};
  result.details.push_back((where.empty() ? "" : where + ": ") + reason.message);
  for (const Note &note : reason.notes)
    result.details.push_back(note.message);
  if (reason.code == "missing-library" || reason.code == "cannot-read")
    result.staffNote = "only a submission's own files are read: give its whole folder, or list the "
                       "file in the assignment's libraries";
  return result;
}

void flag(PartResult &result, ArrayRef<std::string> reasons) {
  if (result.outcome != Outcome::Failed || reasons.empty())
    return;
  result.outcome = Outcome::Flagged;
  llvm::append_range(result.details, reasons);
}

Judgement judgeAttempt(const Question &question, const Attempt &attempt) {
  if (question.check == Check::Rules)
    return {checkRules(question.rules, attempt)};
  Pairing pairing(question, attempt);
  if (!pairing.obstacles.empty()) {
    llvm::append_range(pairing.obstacles, pairing.cautions);
    return {{Outcome::Flagged, "The pins are not those asked for.", 0, pairing.obstacles}};
  }
  std::optional<Attempt> filled;
  if (!question.memory.empty()) {
    filled = {attempt.source, attempt.loaded, attempt.drawing};
    if (loadMemoryImages(filled->loaded.design, question.memory) != question.memoryWidths)
      pairing.cautions.emplace_back(
          "The memory image went into more, or other, memories than meant.");
  }
  const Attempt &ready = filled ? *filled : attempt;
  Judgement judgement = question.check == Check::Vectors
                            ? Judgement{checkVectors(question, ready, pairing)}
                            : checkFunction(question, ready, pairing);
  flag(judgement.result, pairing.cautions);
  llvm::append_range(judgement.result.details, pairing.notes);
  return judgement;
}

std::optional<PartResult> judgeText(const Question &question, StringRef text, StringRef path) {
  try {
    return question.check == Check::Table ? checkTable(question, text, path)
                                          : checkAlgebra(question, text);
  } catch (const Error &error) {
    return refusal(Outcome::Flagged, "The table could not be read.", error.diagnostic);
  }
}

} // namespace gatec::grade
