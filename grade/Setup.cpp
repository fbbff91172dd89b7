#include "grade/Setup.h"

#include "grade/checks/Checks.h"
#include "grade/report/Text.h"
#include "grade/submissions/Archive.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>

namespace gatec::grade {
namespace {

std::string absolutePath(StringRef path) {
  llvm::SmallString<128> whole = path;
  llvm::sys::fs::make_absolute(whole);
  llvm::sys::path::remove_dots(whole, /*remove_dot_dot=*/true);
  return whole.str().str();
}

/// Moves `folder` up until it holds `path`, and returns by how many steps. Both are absolute, and
/// `folder` has no slash at its end.
unsigned climbToHold(StringRef &folder, StringRef path) {
  unsigned steps = 0;
  for (; !path.startswith((folder + "/").str()); ++steps)
    folder = folder.rsplit('/').first;
  return steps;
}

std::string pathFrom(StringRef folder, StringRef path) {
  const std::string start = absolutePath(folder), end = absolutePath(path);
  StringRef common = StringRef(start).rtrim('/');
  std::string relative;
  for (unsigned steps = climbToHold(common, end); steps; --steps)
    relative += "../";
  return relative + end.substr(common.size() + 1);
}

/// TOML reads strings as JSON writes them.
std::string tomlString(StringRef text) {
  return formatv("{0}", llvm::json::Value(cleanText(text)));
}

std::string tomlList(ArrayRef<std::string> texts) {
  return "[" + llvm::join(llvm::map_range(texts, tomlString), ", ") + "]";
}

std::string shellWord(StringRef text) {
  return "'" + llvm::join(llvm::split(text, '\''), "'\\''") + "'";
}

void draftRules(const Design &design, ArrayRef<std::string> subcircuits, raw_ostream &out) {
  std::vector<std::string> kinds;
  uint64_t gates = 0;
  for (const auto &[kind, count] : countLogicParts(design)) {
    kinds.push_back(kind);
    gates += count;
  }
  out << "\n# What the reference keeps to. Take the marks off to ask the same of students.\n"
         "# [[part]]\n# name = \"Rules\"\n# check = \"rules\"\n# points = 10\n"
      << "# allowed_parts = " << tomlList(kinds) << "\n# circuits = " << tomlList(subcircuits)
      << "\n# max_gates = " << gates << '\n';
}

} // namespace

void draftAssignment(const DesignSource &reference, StringRef folder, raw_ostream &out) {
  constexpr unsigned kPointsEach = 10;
  const Design design = loadDesign(reference);
  out << "format = " << kAssignmentFormat
      << "\ntitle = " << tomlString(llvm::sys::path::stem(reference.path))
      << "\nreference = " << tomlString(pathFrom(folder, reference.path)) << '\n';
  if (!reference.parts.empty())
    out << "kicad_parts = " << tomlString(pathFrom(folder, reference.parts)) << '\n';
  std::vector<std::string> subcircuits;
  for (const Module &module : llvm::reverse(design.modules)) {
    const bool isTop = &module == &design.top();
    std::vector<std::string> outputs;
    for (const Port &port : module.ports)
      if (port.isOutput())
        outputs.push_back(port.name);
    if (!isTop && (outputs.empty() || !isLogisimFile(reference) ||
                   module.ports.front().place.file != reference.path))
      continue;
    out << "\n[[part]]\nname = " << tomlString(module.name) << "\npoints = " << kPointsEach << '\n';
    if (!isTop || !reference.top.empty())
      out << (isLogisimFile(reference) ? "circuit = " : "reference_circuit = ")
          << tomlString(module.name) << '\n';
    out << "credit = \"all\"  # or \"outputs\", or \"rows\"\n# outputs = " << tomlList(outputs)
        << '\n';
    if (!isTop)
      subcircuits.push_back(module.name);
  }
  if (isLogisimFile(reference))
    draftRules(design, subcircuits, out);
}

void writeAutograder(const Assignment &assignment, ArrayRef<std::string> paths, raw_ostream &out) {
  // Linked statically, the program needs nothing from the course site's Linux.
  std::vector<ZipEntry> entries{
      {"bin/gatec", readFile(llvm::sys::fs::getMainExecutable("gatec", nullptr)), true}};

  const std::string main = absolutePath(assignment.path);
  StringRef root = main;
  std::map<std::string, std::string> files;
  for (const std::string &path : paths)
    climbToHold(root, files.emplace(absolutePath(path), readFile(path)).first->first);
  for (const auto &[path, bytes] : files)
    entries.push_back({"assignment" + path.substr(root.size()), bytes});

  entries.push_back({"setup.sh", "#!/bin/sh\n# The zip holds all that gatec needs.\n", true});
  const std::string script = formatv(R"sh(#!/bin/sh
cd "${{AUTOGRADER_ROOT:-/autograder}" || exit
chmod +x source/bin/gatec
mkdir -p results
source/bin/gatec grade source/assignment{0} submission \
  --gradescope results/results.json
# Status 1 says only that the work is not all right.
[ $? -le 1 ]
)sh",
                                     shellWord(main.substr(root.size())));
  entries.push_back({"run_autograder", script, true});
  writeZip(entries, out);
}

} // namespace gatec::grade
