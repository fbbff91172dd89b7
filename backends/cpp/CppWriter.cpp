#include "backends/cpp/CppWriter.h"

#include "backends/Identifiers.h"
#include "backends/cpp/Runtime.h"
#include "backends/cpp/StepWriter.h"
#include "backends/sim/SelfCompilingMachine.h"

namespace gatec::cpp {
namespace {

constexpr const char *kPreface =
    R"(// circuit::{0}, a model of the circuit of that name. Made by gatec; needs only C++17.
//
//   circuit::{0} model;   // before power-up, with every input at rest
//   model.set_NAME(5);    // for each input
//   model.settle();       // or model.tick(n), for n half periods of the clock
//   model.get_NAME();     // for each output
//
// The class is at the end of this file; gatec::Machine documents the rest of its members. Define
// GATEC_VCD for gatec::PortTrace, which writes waveforms. The file may be included as a header.

)";

/// Past this, a C++ compiler takes longer over a function than most runs would save.
constexpr size_t kMostCellsInStep = 60'000;

std::string stringLiteral(StringRef text) {
  std::string result = "\"";
  for (const unsigned char c : text) {
    if (c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?')
      result += static_cast<char>(c);
    else
      result += {'\\', static_cast<char>('0' + (c >> 6)), static_cast<char>('0' + (c >> 3 & 7)),
                 static_cast<char>('0' + (c & 7))};
  }
  return result + '"';
}

std::string wordLiteral(Word word) {
  return "{" + formatv("{0}u, {1}u, {2}u", word.value, word.undefined, word.floating).str() + "}";
}

/// Runs the circuit for a moment with its inputs at rest, to learn which races really happen and
/// which nets stay quiet. The limits are counts, not times, so that the result never varies.
std::vector<StepPlans> planFromTrialRun(const EventProgram &program) {
  constexpr uint64_t kMostWork = 16'000'000;
  constexpr unsigned kCellsPerEvent = 16;
  const uint64_t mostTicks = 2'000'000'000 / (program.spec.nodeCount + 2000);
  SelfCompilingMachine machine(program, Schedule::Automatic);
  const bool hasClock = program.spec.clockPort < program.spec.portCount;
  for (uint64_t ticks = hasClock ? mostTicks : 1; ticks && machine.work() < kMostWork; --ticks)
    if (!machine.tick())
      break;
  machine.refreshProfile();
  return planSteps(program.module(), machine.profile(), {kMostCellsInStep, kCellsPerEvent});
}

class ModelWriter {
public:
  ModelWriter(Design design, raw_ostream &out)
      : names(interfaceNames(design.top())), program(std::move(design), false),
        sets(planFromTrialRun(program)), out(out) {}

  void run(bool withMain) {
    out << formatv(kPreface, names.module);
    writeRuntime(RuntimePart::Machine, out);
    out << "#ifdef GATEC_VCD\n";
    writeRuntime(RuntimePart::Trace, out);
    out << "#endif\n\n";
    if (withMain)
      writeRuntime(RuntimePart::Main, out);

    out << formatv("namespace gatec::of_{0} {{\n\n", names.module);
    writeSpec();
    for (size_t index = sets.size(); index-- > 0;)
      writeSteps(index);
    out << formatv("} // namespace gatec::of_{0}\n\n", names.module);
    writeClass();
    if (withMain)
      out << formatv("\nint main(int argc, char **argv) {{\n  circuit::{0} model;\n"
                     "  return gatec::runModel(model, argc, argv);\n}\n",
                     names.module);
  }

private:
  void writeSpec() {
    // C++ has no empty arrays, so each ends with an entry that is not counted.
    std::vector<uint64_t> code(program.code.begin(), program.code.end());
    code.push_back(0);
    writeNumbers("uint32_t", "kCode", code, out);
    for (size_t index = 0; index < program.images.size(); ++index)
      writeNumbers("uint64_t", "kImage" + std::to_string(index), program.images[index], out);
    out << "inline constexpr MachineSpec::Port kPorts[] = {\n";
    for (const MachineSpec::Port &port : program.ports)
      out << "  {"
          << formatv("{0}, {1}, {2}, {3}, ", stringLiteral(port.name), port.width, port.isInput,
                     port.node)
          << wordLiteral(port.rest) << "},\n";
    out << "  {}};\n\ninline constexpr MachineSpec::Memory kMemories[] = {\n";
    for (size_t index = 0; const MachineSpec::Memory &memory : program.memories)
      out << "  {"
          << formatv("{0}, {1}, {2}, kImage{3}", stringLiteral(memory.name), memory.addressWidth,
                     memory.dataWidth, index++)
          << "},\n";
    const MachineSpec &spec = program.spec;
    out << "  {}};\n\ninline constexpr MachineSpec kSpec = {"
        << formatv("kPorts, {0}, {1}, kMemories, {2}, kCode, {3}, {4}", spec.portCount,
                   spec.clockPort, spec.memoryCount, spec.nodeCount, spec.stepLimit)
        << "};\n\n";
  }

  void writeSteps(size_t index) {
    const StepPlans &set = sets[index];
    out << (index ? "namespace fallback {\n\n" : "");
    std::string members;
    for (auto [plan, name] : llvm::zip(set.plans, StepPlans::kNames)) {
      if (plan)
        writeStep(*plan, name, out);
      members += std::string(plan ? name : "nullptr") + ", ";
    }
    out << "inline constexpr CompiledSteps::Stored kStored[] = {\n";
    for (const CompiledSteps::Stored &stored : set.stored)
      out << "  {" << formatv("{0}, {1}, {2}", stored.node, stored.hasUndefined, stored.hasFloating)
          << "},\n";
    out << "  {}};\n\ninline constexpr CompiledSteps::Quiet kQuiet[] = {\n";
    for (const CompiledSteps::Quiet &quiet : set.quiet)
      out << "  {" << quiet.node << ", " << wordLiteral(quiet.word) << "},\n";
    out << "  {}};\n\ninline constexpr CompiledSteps kSteps = {\n  " << members
        << formatv("\n  kStored, {0}, kQuiet, {1}, {2}", set.stored.size(), set.quiet.size(),
                   index + 1 < sets.size() ? "&fallback::kSteps" : "nullptr")
        << "};\n\n"
        << (index ? "} // namespace fallback\n\n" : "");
  }

  void writeNumbering(StringRef prefix, StringRef purpose, ArrayRef<std::string> identifiers) {
    if (identifiers.empty())
      return;
    out << "  /// " << purpose << "\n  enum : unsigned {\n";
    for (const std::string &identifier : identifiers)
      out << "    " << prefix << '_' << identifier << ",\n";
    out << "  };\n\n";
  }

  void writeAccessor(unsigned number, const MachineSpec::Port &port) {
    const char *pattern =
        port.isInput
            ? "  void set_{0}(uint64_t value) {{ ::gatec::Machine::set({1}, {{value}); } // {2} "
              "bit{3}\n"
            : "  uint64_t get_{0}() {{ return ::gatec::Machine::get({1}).value; } // {2} bit{3}\n";
    out << formatv(pattern, names.ports[number], number, port.width, port.width > 1 ? "s" : "");
  }

  void writeClass() {
    out << formatv("namespace circuit {{\n\nclass {0} : public ::gatec::Machine {{\npublic:\n"
                   "  {0}() : ::gatec::Machine(::gatec::of_{0}::kSpec{1}) {{}\n\n",
                   names.module, sets.empty() ? "" : ", &::gatec::of_" + names.module + "::kSteps");
    writeNumbering("port", "For set() and get(), which carry x and E as well.", names.ports);
    std::vector<StringRef> memories;
    for (const Memory &memory : program.module().memories)
      memories.emplace_back(memory.name);
    writeNumbering("memory", "For readMemory() and writeMemory().",
                   IdentifierScope().claimAll(memories));
    for (unsigned number = 0; number < program.ports.size(); ++number)
      if (number != program.spec.clockPort)
        writeAccessor(number, program.ports[number]);
    out << "};\n\n} // namespace circuit\n";
  }

  InterfaceNames names;
  EventProgram program;
  std::vector<StepPlans> sets;
  raw_ostream &out;
};

} // namespace
} // namespace gatec::cpp

void gatec::writeCpp(Design design, bool withMain, raw_ostream &out) {
  cpp::ModelWriter(std::move(design), out).run(withMain);
}
