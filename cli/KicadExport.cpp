#include "cli/KicadExport.h"

#include "backends/kicad/Export.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace gatec {

static bom::Assembly assembleWithNotes(const BuildRequest &request) {
  std::vector<std::string> notes;
  bom::Assembly assembly = assembleDesign(request, notes);
  for (const std::string &note : notes)
    llvm::errs() << "note: " << note << '\n';
  return assembly;
}

/// The user named only the root, so a sheet beside it may replace nothing but gatec's own work.
static void checkSheetMayBeWritten(const std::string &path) {
  if (llvm::sys::fs::exists(path) && !StringRef(readFile(path)).contains("(generator \"gatec\")"))
    fail("would-overwrite", {path}, "a sheet would replace this file, which gatec did not write",
         {{"move it away, or choose another name with -o"}});
}

void exportSchematic(const BuildRequest &request, StringRef path, Disk &disk) {
  const bool toFile = path != "-";
  const bom::Assembly assembly = assembleWithNotes(request);
  std::vector<schematic::SheetFile> files = schematic::drawSchematic(
      assembly, llvm::sys::path::stem(toFile ? path : request.source.path), toFile);
  files.front().name = path;
  for (schematic::SheetFile &file : llvm::drop_begin(files)) {
    file.name.insert(0, path.drop_back(llvm::sys::path::filename(path).size()));
    checkSheetMayBeWritten(file.name);
  }
  disk.makeFolder(llvm::sys::path::parent_path(path));
  for (const schematic::SheetFile &file : llvm::reverse(files))
    disk.write(file.name, [&](raw_ostream &out) { out << file.text; });
}

void exportKicadNetlist(const BuildRequest &request, StringRef path, Disk &disk) {
  const bom::Assembly assembly = assembleWithNotes(request);
  disk.write(path, [&](raw_ostream &out) { schematic::writeNetlist(assembly, out); });
}

} // namespace gatec
