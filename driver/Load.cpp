#include "driver/Load.h"

#include "ir/TextForm.h"
#include "ir/Verifier.h"

#include <llvm/Support/Path.h>

namespace gatec {

static Design readDesign(const DesignSource &source, const FileSource &files) {
  const std::string extension = llvm::sys::path::extension(source.path).lower();
  if (extension == ".ir")
    return parseDesign(files.read(source.path), source.path);
  fail("unknown-format", {source.path}, "gatec does not read " + extension + " files");
}

Design loadDesign(const DesignSource &source) {
  const FileSource disk;
  Design design = readDesign(source, source.files ? *source.files : disk);
  verify(design);
  return design;
}

} // namespace gatec
