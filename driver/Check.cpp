#include "driver/Check.h"

#include "driver/Kicad.h"
#include "driver/LogisimFile.h"
#include "frontend/logisim/Lower.h"
#include "frontend/logisim/check/CheckDrawing.h"
#include "passes/lint/Lint.h"
#include "passes/netlist/Flatten.h"

#include <set>

namespace gatec {

using Findings = std::vector<Diagnostic>;

static void checkNetlist(Design design, Findings &findings) {
  const Design flat = flatten(std::move(design));
  for (const auto find : {findContention, findFeedback, findGatedClocks})
    llvm::append_range(findings, find(flat));
}

static Findings checkLogisimFile(const DesignSource &source, bool everyCircuit) {
  LogisimFile file(source);
  std::vector<logisim::Sheet> tops{file.top};
  // People often leave "main" empty and draw elsewhere.
  if (everyCircuit || (source.top.empty() && file.top.circuit->components.empty()))
    for (const logisim::Circuit &circuit : file.project.circuits)
      if (&circuit != file.top.circuit)
        tops.push_back({&file.project, &circuit});
  Findings findings = logisim::checkDrawing(tops, file.libraries);
  for (const logisim::Sheet top : tops) {
    try {
      checkNetlist(logisim::lower(top, file.libraries), findings);
    } catch (const Error &error) {
      if (error.diagnostic.code != "width-mismatch")
        throw;
    }
  }
  return findings;
}

static void refuseIdleOptions(const DesignSource &source, const CheckOptions &options) {
  static constexpr const char *kCodes[] = {
      "body-diode",    "contention",     "duplicate-label", "erased-label",  "exactly-one-xor",
      "feedback-loop", "floating-gate",  "floating-input",  "gate-latch",    "gated-clock",
      "lone-tunnel",   "missing-symbol", "near-miss",       "no-power",      "not-a-bus",
      "shoot-through", "tunnel-name",    "undriven-stage",  "width-mismatch"};
  for (const std::string &code : options.ignored)
    if (!llvm::is_contained(kCodes, code))
      fail(
          "usage", {}, formatv("no finding has the code \"{0}\"", code),
          {{formatv("the codes are {0}", llvm::make_range(std::begin(kCodes), std::end(kCodes)))}});
  if (options.everyCircuit && (!isLogisimFile(source) || !source.top.empty()))
    fail("usage", {source.path}, "--all is for a Logisim file, without --top");
  if (kicad::isKicadFile(source.path) && (options.gateLatches || !source.top.empty()))
    fail("usage", {source.path}, "a KiCad design is checked whole, without --top or --latches");
}

static Findings findMistakes(const DesignSource &source, const CheckOptions &options) {
  refuseIdleOptions(source, options);
  if (isLogisimFile(source))
    return checkLogisimFile(source, options.everyCircuit);
  if (kicad::isKicadFile(source.path))
    return checkKicadDesign(source);
  Findings findings;
  checkNetlist(loadDesign(source), findings);
  return findings;
}

std::vector<Diagnostic> checkDesign(const DesignSource &source, const CheckOptions &options) {
  Findings findings = findMistakes(source, options);
  std::set<std::string> seen;
  llvm::erase_if(findings, [&](const Diagnostic &finding) {
    return llvm::is_contained(options.ignored, finding.code) ||
           (finding.code == "gate-latch" && !options.gateLatches) ||
           !seen.insert(finding.place.text() + finding.message).second;
  });
  auto order = [](const Diagnostic &finding) {
    const Place &place = finding.place;
    return std::tuple(finding.severity != Severity::Error, StringRef(place.file),
                      StringRef(place.sheet), place.line, place.point);
  };
  llvm::stable_sort(findings,
                    [&](const Diagnostic &a, const Diagnostic &b) { return order(a) < order(b); });
  return findings;
}

} // namespace gatec
