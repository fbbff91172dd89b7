#include "driver/LogisimFile.h"

#include "frontend/logisim/LibraryFiles.h"
#include "frontend/logisim/Lower.h"
#include "ir/Verifier.h"

#include <llvm/Support/Path.h>

namespace gatec {

bool isLogisimFile(const DesignSource &source) {
  return llvm::sys::path::extension(source.path).equals_insensitive(".circ");
}

LogisimFile::LogisimFile(const DesignSource &source)
    : libraries(source.reader(), source.substitutions) {
  if (!isLogisimFile(source))
    fail("unknown-format", {source.path}, "this takes a Logisim file, whose name ends in .circ");
  project = loadProject(source);
  logisim::LibraryFiles(source.reader(), source.substitutions).checkSubstitutions(project);
  top = {&project, &project.chooseCircuit(source.top)};
}

Design LogisimFile::compile(StringRef circuit) {
  Design design = logisim::lower(
      circuit.empty() ? top : logisim::Sheet{&project, &project.chooseCircuit(circuit)}, libraries);
  verify(design);
  return design;
}

} // namespace gatec
