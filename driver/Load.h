#pragma once

#include "ir/Files.h"
#include "ir/Netlist.h"

namespace gatec {

/// A design as the user names it.
struct DesignSource {
  std::string path;
  /// The circuit to compile; empty for the file's main one.
  std::string top;
  /// Null for the disk.
  const FileSource *files = nullptr;
};

/// Reads a design with the front end that its file name calls for, and verifies it.
Design loadDesign(const DesignSource &source);

} // namespace gatec
