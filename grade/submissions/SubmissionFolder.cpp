#include "grade/submissions/SubmissionFolder.h"

#include "grade/submissions/Archive.h"
#include "ir/Diagnostic.h"

#include <llvm/Support/Path.h>

namespace gatec::grade {
namespace {

constexpr uint64_t kMaxSubmissionBytes = uint64_t{256} << 20;
constexpr size_t kMaxSubmissionFiles = 10'000;
constexpr unsigned kMaxArchiveDepth = 4;

StringRef lastStep(StringRef path) {
  return llvm::sys::path::filename(path, llvm::sys::path::Style::windows);
}

bool isNeverRead(StringRef path) {
  static constexpr const char *kExtensions[] = {".docx", ".gif",  ".jar", ".jpeg", ".jpg",
                                                ".mov",  ".mp4",  ".odt", ".pdf",  ".png",
                                                ".pptx", ".step", ".xlsx"};
  return llvm::is_contained(kExtensions, extensionOf(path));
}

/// `part-1.circ` and `part-2.circ` may be two files, so they count as tries at one only beside a
/// `part.circ`.
const Upload *findLaterTry(const Upload &upload, ArrayRef<Upload> all) {
  const std::string plain = plainFileName(upload.name);
  const Upload *latest = &upload;
  bool isRepeated = false;
  for (const Upload &other : all) {
    if (&other != &upload && other.name == upload.name)
      isRepeated = true;
    if (plainFileName(other.name) != plain)
      continue;
    isRepeated |= lastStep(other.name).equals_insensitive(plain);
    if (other.attachment > latest->attachment)
      latest = &other;
  }
  return isRepeated && latest != &upload ? latest : nullptr;
}

} // namespace

std::string providedName(StringRef path) { return lastStep(path).lower(); }

void SubmissionFolder::unpack(const Submission &submission, const Roster &roster) {
  for (const Upload &upload : submission.uploads) {
    if (const Upload *later =
            upload.attachment ? findLaterTry(upload, submission.uploads) : nullptr) {
      notes.push_back(formatv("{0} was replaced by the later {1}.", upload.name, later->name));
      continue;
    }
    try {
      add(upload.name, 0, [&] { return roster.read(upload); });
    } catch (const Error &error) {
      faults.push_back(error.diagnostic.place.text() + ": " + error.diagnostic.message);
    }
  }
}

void SubmissionFolder::add(const std::string &path, unsigned depth,
                           function_ref<std::string()> readBytes) {
  if (++totalFiles > kMaxSubmissionFiles)
    fail("too-large", {path}, formatv("the submission has over {0} files", kMaxSubmissionFiles));
  std::string bytes = isNeverRead(path) ? "" : readBytes();
  if ((totalBytes += bytes.size()) > kMaxSubmissionBytes)
    fail("too-large", {path}, formatv("the submission is over {0} MiB", kMaxSubmissionBytes >> 20));
  if (!isArchive(path, bytes)) {
    files[path] = std::move(bytes);
    return;
  }
  if (depth == kMaxArchiveDepth)
    fail("too-deep", {path}, formatv("archives are nested over {0} deep", kMaxArchiveDepth));
  ArchiveReader reader(path, StringRef(bytes));
  while (const std::optional<std::string> name = reader.next())
    if (!isLitter(*name))
      add(path + "/" + *name, depth + 1, [&] { return reader.read(); });
}

const std::string *SubmissionFolder::find(StringRef path) const {
  if (const auto given = provided.find(providedName(path)); given != provided.end())
    return &given->second;
  if (const auto exact = files.find(path.str()); exact != files.end())
    return &exact->second;
  const std::string wanted = lastStep(path).lower();
  for (const bool unmarked : {false, true}) {
    const std::string *found = nullptr;
    for (const auto &[name, bytes] : files) {
      if ((unmarked ? plainFileName(name) : lastStep(name).lower()) != wanted)
        continue;
      if (found && *found != bytes)
        return nullptr;
      found = &bytes;
    }
    if (found)
      return found;
  }
  return nullptr;
}

bool SubmissionFolder::leadsTo(StringRef written, StringRef path) const {
  return find(written) == find(path);
}

std::string SubmissionFolder::read(StringRef path) const {
  if (const std::string *bytes = find(path))
    return *bytes;
  fail("cannot-read", {path.str()}, "the submission does not hold this file");
}

} // namespace gatec::grade
