#pragma once

#include "ir/Llvm.h"

#include <memory>

struct archive;

namespace gatec::grade {

/// Past this, one file of a submission is not read.
constexpr uint64_t kMaxUploadBytes = uint64_t{64} << 20;

/// Reads the plain files of a zip, a tar or a gzipped tar. Links and devices are passed over, and
/// nothing is written anywhere. Throws Error if the archive is damaged.
class ArchiveReader {
public:
  /// From memory, or with no `bytes` from the disk.
  explicit ArchiveReader(StringRef path, std::optional<StringRef> bytes = {});

  /// Moves to the next file, and gives its path without any `..` or leading slash.
  std::optional<std::string> next();
  std::string read();

private:
  [[noreturn]] void refuse() const;
  void count(uint64_t statedBytes);

  std::string path;
  std::unique_ptr<archive, int (*)(archive *)> reader;
  uint64_t totalBytes = 0, entries = 0;
};

bool isArchive(StringRef path, StringRef bytes);

struct ZipEntry {
  std::string path;
  std::string bytes;
  bool isProgram = false;
};
void writeZip(ArrayRef<ZipEntry> entries, raw_ostream &out);

} // namespace gatec::grade
