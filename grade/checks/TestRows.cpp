#include "driver/Vectors.h"
#include "grade/checks/Checks.h"
#include "ir/Builder.h"

namespace gatec::grade {

namespace {

/// The bit of `ports` that answers to each paired bit of the attempt's. `ports` are the reference's
/// own, of which the question keeps some.
std::map<PortBit, PortBit> partnersIn(ArrayRef<Port> ports, const Question &question,
                                      const PortMatch &match) {
  std::map<PortBit, PortBit> partners;
  for (const auto &[wanted, given] : match.pairs) {
    const StringRef name = question.ports[wanted.port].name;
    const Port *found = llvm::find_if(ports, [&](const Port &port) { return port.name == name; });
    partners[given] = {static_cast<unsigned>(found - ports.begin()), wanted.bit};
  }
  return partners;
}

/// Wraps a design in a module with the reference's ports, so that the vectors' columns reach the
/// pins that were paired, however a student spelt or split them.
Design behindPorts(ArrayRef<Port> ports, Design design,
                   const std::map<PortBit, PortBit> &partners) {
  const std::vector<Port> own = topPorts(design);
  Module outer{.name = design.top().name};
  Builder ops(outer);
  std::vector<Value> nets;
  for (const Port &port : ports)
    if (port.isInput())
      nets.push_back(ops.input(port));
    else
      ops.output(port, nets.emplace_back(ops.wire(port.width)));
  SmallVector<Value> inputs;
  for (unsigned port = 0; port < own.size(); ++port) {
    if (!own[port].isInput())
      continue;
    SmallVector<Value> bits;
    for (unsigned bit = 0; bit < own[port].width; ++bit)
      if (const auto found = partners.find({port, bit}); found != partners.end())
        bits.push_back(ops.bit(nets[found->second.port], found->second.bit));
    inputs.push_back(!bits.empty()         ? ops.concat(bits)
                     : own[port].isClock() ? ops.input(own[port])
                                           : ops.constant(own[port].rest, own[port].width));
  }
  const Value inner = ops.instance(design.modules.size() - 1, inputs);
  std::vector<SmallVector<Value>> shown;
  for (const Port &port : ports)
    shown.emplace_back(port.width, ops.zeros(1));
  for (const auto &[given, wanted] : partners)
    if (own[given.port].isOutput())
      shown[wanted.port][wanted.bit] =
          ops.bit(ops.instanceOutput(inner, given.port, own[given.port].width), given.bit);
  for (auto [port, net, bits] : llvm::zip(ports, nets, shown))
    if (port.isOutput())
      ops.connect(net, ops.concat(bits));
  design.modules.push_back(std::move(outer));
  return design;
}

double shareOfRightOutputs(const Question &question, const VectorResults &found) {
  const double counted = llvm::count_if(question.ports, std::mem_fn(&Port::isOutput));
  const double wrong = llvm::count_if(found.failuresByPort, [](uint64_t rows) { return rows; });
  return std::max(0.0, 1 - wrong / counted);
}

} // namespace

PartResult checkVectors(const Question &question, const Attempt &attempt, const Pairing &pairing) {
  const ArrayRef<Port> ports = question.vectorPorts;
  VectorOptions options{.mostFailuresKept = 1};
  for (unsigned number = 0; number < ports.size(); ++number)
    if (llvm::none_of(question.ports,
                      [&](const Port &kept) { return kept.name == ports[number].name; }))
      options.unchecked.push_back(number);
  const Design design =
      behindPorts(ports, attempt.design(), partnersIn(ports, question, pairing.match));
  const VectorResults found =
      runVectors(design, TableLines(question.vectors), "the test vectors", options);
  const uint64_t rows = found.passed + found.failed;
  if (!found.failed)
    return {Outcome::Passed, formatv("All {0} test rows pass.", rows), 1};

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
    result.credit = shareOfRightOutputs(question, found);
  return result;
}

} // namespace gatec::grade
