#include "driver/Vectors.h"
#include "grade/checks/Checks.h"

namespace gatec::grade {

static double shareOfRightOutputs(const Question &question, const Attempt &attempt,
                                  const VectorResults &found) {
  std::map<unsigned, bool> isWrong;
  for (const auto &[wanted, given] : matchPorts(question.ports, topPorts(attempt.design())).pairs)
    if (question.ports[wanted.port].isOutput())
      isWrong[wanted.port] |= found.failuresByPort[given.port] != 0;
  const size_t right = llvm::count(llvm::make_second_range(isWrong), false);
  // The rows may also test an output that the part does not list.
  return right == isWrong.size() ? right / (right + 1.0) : right / double(isWrong.size());
}

PartResult checkVectors(const Question &question, const Attempt &attempt) {
  const VectorResults found = runVectors(attempt.design(), TableLines(question.vectors),
                                         "the test vectors", {.mostFailuresKept = 1});
  const uint64_t rows = found.passed + found.failed;
  if (!found.failed)
    return {Outcome::Passed, formatv("All {0} test rows pass.", rows), 1};

  const std::vector<ModulePort> &ports = attempt.design().top().ports;
  const FailedRow &first = found.failures.front();
  PartResult result{Outcome::Failed, formatv("The test on line {0} fails.", first.line)};
  result.details.push_back(formatv("Right rows: {0} of {1}.", found.passed, rows));
  if (found.oscillation)
    result.details.push_back(found.oscillation->message);
  result.rows.resize(2);
  auto addColumn = [&](const std::string &heading, const std::string &value) {
    result.rows[0].push_back(heading);
    result.rows[1].push_back(value);
  };
  for (const FailedRow::Input &input : first.inputs)
    addColumn(ports[input.port].name, spellWord(input.value, ports[input.port].width));
  for (const FailedRow::Mismatch &wrong : first.mismatches) {
    addColumn(ports[wrong.port].name + " expected", wrong.expected);
    addColumn(ports[wrong.port].name + " actual", spellWord(wrong.actual, ports[wrong.port].width));
  }
  if (question.credit == Credit::Rows)
    result.credit = static_cast<double>(found.passed) / rows;
  else if (question.credit == Credit::Outputs)
    result.credit = shareOfRightOutputs(question, attempt, found);
  return result;
}

} // namespace gatec::grade
