#include "grade/submissions/Archive.h"

#include "ir/Diagnostic.h"

#include <llvm/ADT/StringExtras.h>

#include <archive.h>
#include <archive_entry.h>

#include <clocale>

namespace gatec::grade {
namespace {

constexpr uint64_t kMaxArchiveBytes = uint64_t{16} << 30, kMaxArchiveEntries = 200'000;

/// libarchive gives names in the locale's encoding, and none at all if that cannot spell them.
void useUtf8Names() { std::setlocale(LC_CTYPE, "C.UTF-8"); }

std::string confinedPath(StringRef written) {
  SmallVector<StringRef> steps;
  llvm::SplitString(written, steps, "/\\");
  llvm::erase_if(steps, [](StringRef step) { return step == "." || step == ".."; });
  return llvm::join(steps, "/");
}

} // namespace

ArchiveReader::ArchiveReader(StringRef path, std::optional<StringRef> bytes)
    : path(path), reader(archive_read_new(), archive_read_free) {
  useUtf8Names();
  archive_read_support_format_tar(reader.get());
  archive_read_support_format_zip_seekable(reader.get());
  archive_read_support_filter_gzip(reader.get());
  if ((bytes ? archive_read_open_memory(reader.get(), bytes->data(), bytes->size())
             : archive_read_open_filename(reader.get(), this->path.c_str(), 1 << 14)) != ARCHIVE_OK)
    refuse();
}

void ArchiveReader::refuse() const {
  const char *reason = archive_error_string(reader.get());
  fail("bad-archive", {path},
       formatv("the archive cannot be read: {0}", reason ? reason : "it is damaged"));
}

/// By the stated sizes, as even passing over an entry may mean unpacking it.
void ArchiveReader::count(uint64_t statedBytes) {
  totalBytes += std::min(statedBytes, kMaxArchiveBytes + 1);
  if (totalBytes > kMaxArchiveBytes || ++entries > kMaxArchiveEntries)
    fail("too-large", {path},
         formatv("the archive holds over {0} GiB or {1} files", kMaxArchiveBytes >> 30,
                 kMaxArchiveEntries));
}

std::optional<std::string> ArchiveReader::next() {
  while (true) {
    archive_entry *entry = nullptr;
    const int status = archive_read_next_header(reader.get(), &entry);
    if (status == ARCHIVE_EOF)
      return std::nullopt;
    if ((status != ARCHIVE_OK && status != ARCHIVE_WARN) || !archive_entry_pathname(entry))
      refuse();
    count(archive_entry_size(entry));
    if (archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry))
      return confinedPath(archive_entry_pathname(entry));
  }
}

std::string ArchiveReader::read() {
  std::string bytes;
  char block[1 << 15];
  while (const la_ssize_t size = archive_read_data(reader.get(), block, sizeof block)) {
    if (size < 0)
      refuse();
    if (bytes.size() + size > kMaxUploadBytes)
      fail("too-large", {path}, formatv("it holds a file of over {0} MiB", kMaxUploadBytes >> 20));
    bytes.append(block, size);
  }
  return bytes;
}

bool isArchive(StringRef path, StringRef bytes) {
  return bytes.startswith("PK\3\4") || bytes.startswith("\x1f\x8b") ||
         bytes.substr(257, 5) == "ustar" || path.endswith_insensitive(".tar") ||
         path.endswith_insensitive(".zip");
}

void writeZip(ArrayRef<ZipEntry> entries, raw_ostream &out) {
  useUtf8Names();
  const std::unique_ptr<archive, int (*)(archive *)> writer(archive_write_new(),
                                                            archive_write_free);
  auto check = [&](la_ssize_t status) {
    if (status < 0)
      fail("cannot-write", {}, formatv("cannot zip: {0}", archive_error_string(writer.get())));
  };
  auto append = [](archive *, void *stream, const void *bytes, size_t count) -> la_ssize_t {
    static_cast<raw_ostream *>(stream)->write(static_cast<const char *>(bytes), count);
    return count;
  };
  check(archive_write_set_format_zip(writer.get()));
  check(archive_write_set_bytes_in_last_block(writer.get(), 1));
  check(archive_write_open(writer.get(), &out, nullptr, append, nullptr));
  for (const ZipEntry &file : entries) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry *)> entry(archive_entry_new(),
                                                                          archive_entry_free);
    archive_entry_set_pathname(entry.get(), file.path.c_str());
    archive_entry_set_size(entry.get(), file.bytes.size());
    archive_entry_set_mode(entry.get(), AE_IFREG | (file.isProgram ? 0755 : 0644));
    check(archive_write_header(writer.get(), entry.get()));
    check(archive_write_data(writer.get(), file.bytes.data(), file.bytes.size()));
  }
  check(archive_write_close(writer.get()));
}

} // namespace gatec::grade
