#include "ir/Files.h"

#include "ir/Diagnostic.h"
#include "ir/Limits.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Support/FileSystem.h>

namespace gatec {

namespace fs = llvm::sys::fs;

std::string readFile(StringRef path) {
  auto checkRead = [&](llvm::Error error) {
    if (error)
      fail("cannot-read", {path.str()}, "cannot read the file: " + toString(std::move(error)));
  };
  auto checkSize = [&](uint64_t size) {
    if (size > kMaxFileBytes)
      fail("too-large", {path.str()}, formatv("the file is over {0} MiB", kMaxFileBytes >> 20));
    return size;
  };
  auto file = path == "-" ? fs::getStdinHandle() : fs::openNativeFileForRead(path);
  checkRead(file.takeError());
  auto close = llvm::make_scope_exit([&] {
    if (path != "-")
      fs::closeFile(*file);
  });
  // A pipe or a device has no size, and may have no end.
  std::string bytes;
  if (fs::file_status status; !fs::status(*file, status))
    bytes.reserve(checkSize(status.getSize()));
  for (char block[1 << 16];;) {
    llvm::Expected<size_t> count = fs::readNativeFile(*file, block);
    checkRead(count.takeError());
    if (*count == 0)
      return bytes;
    checkSize(bytes.size() + *count);
    bytes.append(block, *count);
  }
}

bool FileSource::exists(StringRef path) const { return fs::is_regular_file(path); }

static void checkWritten(StringRef path, std::error_code error) {
  if (error)
    fail("cannot-write", {path.str()}, "cannot write the file: " + error.message());
}

static void writeAndFlush(StringRef path, llvm::raw_fd_ostream &out,
                          function_ref<void(raw_ostream &)> write) {
  // LLVM aborts when a stream is destroyed with an error pending.
  auto disarm = llvm::make_scope_exit([&] {
    out.flush();
    out.clear_error();
  });
  write(out);
  out.flush();
  checkWritten(path, out.error());
}

void writeFile(StringRef path, function_ref<void(raw_ostream &)> write) {
  // A device or a pipe cannot be replaced by renaming.
  if (path == "-" || (fs::exists(path) && !fs::is_regular_file(path))) {
    std::error_code error;
    llvm::raw_fd_ostream out(path, error);
    checkWritten(path, error);
    return writeAndFlush(path, out, write);
  }
  llvm::SmallString<128> target;
  if (fs::real_path(path, target))
    target = path;
  auto temporary = fs::TempFile::create(target + ".%%%%%%.tmp");
  checkWritten(path, llvm::errorToErrorCode(temporary.takeError()));
  auto discard = llvm::make_scope_exit([&] { llvm::consumeError(temporary->discard()); });
  llvm::raw_fd_ostream out(temporary->FD, /*shouldClose=*/false);
  writeAndFlush(path, out, write);
  discard.release();
  checkWritten(path, llvm::errorToErrorCode(temporary->keep(target)));
}

} // namespace gatec
