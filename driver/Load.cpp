#include "driver/Load.h"

#include "driver/Kicad.h"
#include "driver/LogisimFile.h"
#include "frontend/logic/Aiger.h"
#include "frontend/logic/Blif.h"
#include "frontend/logisim/Lower.h"
#include "frontend/tables/TruthTable.h"
#include "ir/TextForm.h"
#include "ir/Verifier.h"

#include <llvm/Support/Path.h>

namespace gatec {

logisim::Project loadProject(const DesignSource &source) {
  const std::string text = source.files ? source.files->read(source.path) : readFile(source.path);
  logisim::Project project = logisim::parseProject(text, source.path);
  if (source.evolution.empty())
    return project;
  const auto release = logisim::Version::parseNumber(source.evolution);
  if (!release || *release < logisim::Version::Number{2, 13})
    fail("bad-release", {}, '"' + source.evolution + "\" is not a release of Logisim-evolution");
  project.version.actAs(*release);
  return project;
}

static Design readLogisim(const DesignSource &source) {
  LogisimFile file(source);
  return logisim::lower(file.top, file.libraries);
}

bool isTableFile(StringRef path) {
  const std::string extension = llvm::sys::path::extension(path).lower();
  return extension == ".txt" || extension == ".csv" || extension == ".tsv" || extension == ".md";
}

static PartialDesign readDesign(const DesignSource &source, const FileSource &files) {
  const std::string extension = llvm::sys::path::extension(source.path).lower();
  if (isLogisimFile(source))
    return {readLogisim(source)};
  if (!source.substitutions.empty())
    fail("bad-substitution", {source.path}, "only a Logisim file has libraries to substitute");
  if (kicad::isKicadFile(source.path))
    return {loadKicadDesign(source)};
  if (extension == ".ir")
    return {parseDesign(files.read(source.path), source.path)};
  if (extension == ".blif")
    return readBlif(files.read(source.path), source.path, source.top);
  if (extension == ".aig" || extension == ".aag")
    return {readAiger(files.read(source.path), source.path)};
  if (isTableFile(source.path))
    return designOfTable(readTruthTable(files.read(source.path), source.path, source.portsLike));
  fail("unknown-format", {source.path}, "gatec does not read " + extension + " files");
}

PartialDesign loadPartialDesign(const DesignSource &source) {
  const FileSource disk;
  PartialDesign loaded = readDesign(source, source.files ? *source.files : disk);
  verify(loaded.design);
  return loaded;
}

Design loadDesign(const DesignSource &source) { return loadPartialDesign(source).design; }

} // namespace gatec
