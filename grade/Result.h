#pragma once

#include "ir/Llvm.h"

namespace gatec::grade {

/// From best to worst. The last two carry no score.
enum class Outcome : uint8_t {
  Passed,
  Failed,
  /// A person must say what the student meant: which file, circuit, pin or formula.
  Flagged,
  /// gatec could not read it, or could neither prove it right nor show it wrong.
  Unjudged,
};

/// "passed", "failed", "flagged" or "unjudged".
StringRef outcomeName(Outcome outcome);
inline bool isDecided(Outcome outcome) { return outcome <= Outcome::Failed; }

struct PartResult {
  Outcome outcome = Outcome::Unjudged;
  std::string summary;
  /// The share of the part's points, from 0 to 1.
  double credit = 0;
  std::vector<std::string> details;
  /// Inputs that show the fault. The first row is the header.
  std::vector<std::vector<std::string>> rows;
  /// The likeliest first.
  std::vector<std::string> hints;
  /// May describe the reference, so no student sees it.
  std::string staffNote;
};

struct Result {
  /// One for each part of the assignment.
  std::vector<PartResult> parts;
  std::vector<std::string> notes;
  /// Sorted hashes of the drawing's layout and structure.
  std::vector<uint32_t> fingerprint;
  /// The student's page, while it is on its way from a worker to the disk.
  std::string page;

  Outcome outcome() const;
};

/// For the trip from a worker.
std::string encodeResult(const Result &result);
Result decodeResult(StringRef bytes);

} // namespace gatec::grade
