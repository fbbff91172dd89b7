#pragma once

#include "ir/Files.h"

#include <llvm/Support/FileSystem/UniqueID.h>

#include <set>

namespace gatec {

/// The disk as one command sees it. Its files are written all or not at all: they wait under
/// temporary names until commit(), and an error or a fatal signal before that takes them away.
/// None may replace a file that the command read.
class Disk : public FileSource {
public:
  Disk() = default;
  Disk(const Disk &) = delete;
  Disk &operator=(const Disk &) = delete;
  ~Disk() override;

  std::string read(StringRef path) const override;
  /// Counts a file as read, though it is not read through here. "-" is standard input.
  void protect(StringRef path) const;
  /// The files that read() gave, in order, each once.
  ArrayRef<std::string> pathsRead() const { return paths; }

  /// Makes the folder, and any above it, unless it is there.
  void makeFolder(StringRef path);
  /// Standard output ("-"), a device or a pipe is written at once. The stream throws Error as
  /// soon as a write fails.
  void write(StringRef path, function_ref<void(raw_ostream &)> fill);
  void commit();

  struct Unfinished;

private:
  const Unfinished &remember(std::string made, std::string target = {}, std::string shown = {});
  void refuseIfInput(StringRef path) const;

  mutable std::vector<std::string> paths;
  mutable std::set<llvm::sys::fs::UniqueID> inputs;
  /// The last file or folder made, which leads to the earlier ones.
  const Unfinished *newest = nullptr;
  size_t filesMade = 0;
};

} // namespace gatec
