#include "driver/Load.h"

#include "driver/Kicad.h"
#include "driver/LogisimFile.h"
#include "frontend/logic/Aiger.h"
#include "frontend/logic/Blif.h"
#include "frontend/logisim/Lower.h"
#include "frontend/tables/TruthTable.h"
#include "ir/TextForm.h"
#include "ir/Verifier.h"
#include "ir/portable/TableLines.h"

#include <llvm/Support/Path.h>

namespace gatec {

const FileSource &DesignSource::reader() const {
  static const FileSource disk;
  return files ? *files : disk;
}

void DesignSource::checkOptions() const {
  auto refuseIf = [&](bool isIdle, const char *message) {
    if (isIdle)
      fail("usage", {path}, message);
  };
  const bool isLogisim = isLogisimFile(*this), isKicad = kicad::isKicadFile(path);
  refuseIf(!top.empty() && !isLogisim && !isKicad && !StringRef(path).endswith_insensitive(".blif"),
           "this kind of file holds one circuit, so there is no top one to choose");
  refuseIf(!evolution.empty() && !isLogisim, "--evolution is for Logisim files");
  refuseIf(!substitutions.empty() && !isLogisim, "only a Logisim file has libraries to substitute");
  refuseIf(!parts.empty() && !isKicad, "a parts file is for a KiCad design, or for building");
}

logisim::Project loadProject(const DesignSource &source) {
  source.checkOptions();
  logisim::Project project = logisim::parseProject(source.reader().read(source.path), source.path);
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

static std::string readText(const DesignSource &source) {
  std::string text = source.reader().read(source.path);
  if (hasZeroByte(text))
    fail("not-text", {source.path}, kNotText);
  return text;
}

static PartialDesign readDesign(const DesignSource &source) {
  source.checkOptions();
  const FileSource &files = source.reader();
  const std::string extension = llvm::sys::path::extension(source.path).lower();
  if (isLogisimFile(source))
    return {readLogisim(source)};
  if (kicad::isKicadFile(source.path))
    return {loadKicadDesign(source)};
  if (extension == ".ir")
    return {parseDesign(readText(source), source.path)};
  if (extension == ".blif")
    return readBlif(readText(source), source.path, source.top);
  if (extension == ".aig" || extension == ".aag")
    return {readAiger(files.read(source.path), source.path)};
  if (isTableFile(source.path))
    return designOfTable(readTruthTable(files.read(source.path), source.path, source.portsLike));
  fail("unknown-format", {source.path},
       extension.empty() ? "the file's name has no ending, such as .circ, to say what it holds"
                         : "gatec does not read " + extension + " files");
}

PartialDesign loadPartialDesign(const DesignSource &source) {
  PartialDesign loaded = readDesign(source);
  verify(loaded.design);
  return loaded;
}

Design loadDesign(const DesignSource &source) { return loadPartialDesign(source).design; }

} // namespace gatec
