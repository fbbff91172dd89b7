#pragma once

#include "ir/Diagnostic.h"

#include <cstring>
#include <memory>

namespace gatec {

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE *)>;

/// Opens a file, or standard input for "-", that is to be read as it comes.
inline OpenFile openFile(const std::string &path) {
  if (path == "-")
    return {stdin, [](std::FILE *) { return 0; }};
  OpenFile file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file)
    fail("cannot-read", {path}, std::string("cannot read the file: ") + std::strerror(errno));
  return file;
}

} // namespace gatec
