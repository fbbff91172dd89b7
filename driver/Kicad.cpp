#include "driver/Kicad.h"

namespace gatec {

kicad::Board loadBoard(const DesignSource &source) {
  if (!kicad::isKicadFile(source.path))
    fail("not-kicad", {source.path}, "this needs a KiCad schematic or netlist");
  const FileSource disk;
  return kicad::readBoard(source.path, source.files ? *source.files : disk);
}

} // namespace gatec
