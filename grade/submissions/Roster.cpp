#include "grade/submissions/Roster.h"

#include "grade/submissions/Archive.h"
#include "ir/Diagnostic.h"
#include "ir/Files.h"

#include <llvm/ADT/StringSet.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include <unistd.h>

namespace gatec::grade {
namespace {

namespace fs = llvm::sys::fs;

/// Links are never followed, as they could lead to the reference.
std::vector<Upload> listFolder(StringRef folder) {
  std::vector<Upload> entries;
  std::error_code error;
  for (fs::recursive_directory_iterator at(folder, error, /*follow_symlinks=*/false), end;
       at != end && !error; at.increment(error)) {
    const StringRef name = StringRef(at->path()).drop_front(folder.size()).ltrim('/');
    if (isLitter(name))
      at.no_push();
    else if (fs::get_file_type(at->path(), /*Follow=*/false) == fs::file_type::regular_file)
      entries.push_back({name.str(), at->path()});
  }
  if (error)
    fail("cannot-read", {folder.str()}, "cannot read the folder: " + error.message());
  llvm::sort(entries, [](const Upload &a, const Upload &b) { return a.name < b.name; });
  return entries;
}

std::vector<Upload> listArchive(StringRef path) {
  std::vector<Upload> entries;
  ArchiveReader reader(path);
  while (std::optional<std::string> name = reader.next())
    entries.push_back({std::move(*name)});
  return entries;
}

/// The name that a course site gave each entry, if any. A student's own "lab_1_2024_alu.circ" looks
/// like Canvas's, so such names count only in a folder that has several students' files, or that
/// holds all the entries and has one id.
std::vector<std::optional<SiteName>> findSiteNames(ArrayRef<Upload> entries) {
  struct Folder {
    llvm::StringSet<> names, ids;
    size_t entries = 0;
  };
  std::vector<std::optional<SiteName>> found;
  llvm::StringMap<Folder> folders;
  auto folderOf = [&](const SiteName &named) -> Folder & {
    return folders[llvm::sys::path::parent_path(named.owner)];
  };
  size_t count = 0;
  for (const Upload &entry : entries) {
    count += !isLitter(entry.name);
    if (const auto &named =
            found.emplace_back(isLitter(entry.name) ? std::nullopt : parseSiteName(entry.name))) {
      folderOf(*named).names.insert(named->student.name);
      folderOf(*named).ids.insert(named->student.id);
      ++folderOf(*named).entries;
    }
  }
  for (std::optional<SiteName> &named : found)
    if (named && named->student.site == Site::Canvas)
      if (const Folder &folder = folderOf(*named);
          folder.names.size() == 1 && (folder.ids.size() > 1 || folder.entries < count))
        named.reset();
  return found;
}

bool isDownload(ArrayRef<Upload> entries) {
  int64_t lead = 0;
  for (auto [entry, named] : llvm::zip(entries, findSiteNames(entries)))
    if (!isLitter(entry.name))
      lead += named ? 1 : -1;
  return lead > 0;
}

/// The one folder that holds everything, with its slash; or nothing.
std::string commonFolder(ArrayRef<Upload> entries) {
  const StringRef first = entries.front().name;
  const StringRef folder = first.take_front(first.find('/') + 1);
  auto isInside = [&](const Upload &entry) { return StringRef(entry.name).startswith(folder); };
  return llvm::all_of(entries, isInside) ? folder.str() : "";
}

} // namespace

void Roster::add(ArrayRef<std::string> paths, bool isClass) {
  // The shell may have listed a download's files one by one. But students' own names, such as
  // "cs_101_20231234_lab.circ", can all read as one Canvas user's.
  llvm::StringSet<> names;
  for (const std::string &path : paths)
    if (const auto named = parseSiteName(llvm::sys::path::filename(path)))
      names.insert(named->student.name);
  for (const std::string &path : paths)
    addOne(path, isClass, names.size() > 1 || paths.size() == 1);
}

void Roster::addOne(StringRef path, bool isClass, bool trustsCanvasNames) {
  if (!fs::is_directory(path) && !fs::is_regular_file(path))
    fail("cannot-read", {path.str()}, "there is no such file or folder");
  const StringRef name = llvm::sys::path::filename(path.rtrim('/'));
  std::vector<Upload> entries;
  if (fs::is_directory(path)) {
    entries = listFolder(path);
  } else if (isClass || extensionOf(path) == ".zip") {
    try {
      entries = listArchive(path);
    } catch (const Error &) {
      // One student's damaged zip is reported as that student's result.
      if (isClass)
        throw;
    }
  }
  if (isClass || isDownload(entries)) {
    if (!fs::is_directory(path))
      spoolArchive(path, entries);
    return share(path, std::move(entries), isClass);
  }
  std::optional<SiteName> named = parseSiteName(name);
  if (named && named->student.site == Site::Canvas && !trustsCanvasNames)
    named.reset();
  if (fs::is_directory(path))
    submissions.push_back(
        {path.str(), named ? named->student : Student{.name = name.str()}, std::move(entries)});
  else if (named)
    hand({.path = path.str()}, *named, path.str(), llvm::sys::path::parent_path(path).str() + "/");
  else
    submissions.push_back({path.str(), {.name = name.str()}, {{name.str(), path.str()}}});
}

void Roster::spoolArchive(StringRef path, std::vector<Upload> &entries) {
  if (!spool)
    spool.reset(std::tmpfile());
  std::optional<ArchiveReader> reader;
  for (size_t index = 0, position = 0; index < entries.size(); ++index) {
    // After a damaged entry, libarchive goes no further until the archive is opened again.
    if (!reader) {
      reader.emplace(path);
      position = 0;
    }
    for (; position <= index; ++position)
      reader->next();
    std::string bytes;
    try {
      bytes = reader->read();
    } catch (const Error &error) {
      entries[index].fault = error.diagnostic.message;
      reader.reset();
    }
    if (!spool || write(fileno(spool.get()), bytes.data(), bytes.size()) != std::ssize(bytes))
      fail("cannot-write", {path.str()}, "there is no room for a temporary copy");
    entries[index].offset = std::exchange(spooled, spooled + bytes.size());
    entries[index].size = bytes.size();
  }
}

void Roster::share(StringRef path, std::vector<Upload> entries, bool isClass) {
  llvm::erase_if(entries, [](const Upload &entry) { return isLitter(entry.name); });
  if (entries.empty())
    fail("no-submissions", {path.str()}, "it holds no files");
  // An archive of a class is often the class's folder, packed.
  const std::string folder = fs::is_directory(path) ? "" : commonFolder(entries);
  std::vector<std::optional<SiteName>> names = findSiteNames(entries);
  // Ids are trusted across downloads only where there are several, or they are Moodle's.
  const bool hasOneId = llvm::all_of(names, [&](const std::optional<SiteName> &named) {
    return named && named->student.site == Site::Canvas &&
           named->student.id == names[0]->student.id;
  });
  for (auto [entry, named] : llvm::zip(entries, names)) {
    if (!named || (isClass && hasOneId && entries.size() > 1)) {
      const auto [owner, below] = StringRef(entry.name).drop_front(folder.size()).split('/');
      named = {{.name = owner.str()}, folder + owner.str(), (below.empty() ? owner : below).str()};
    }
    hand(std::move(entry), *named, (path.rtrim('/') + "/" + named->owner).str(),
         hasOneId ? path.str() : "");
  }
}

void Roster::hand(Upload upload, const SiteName &named, const std::string &path,
                  const std::string &scope) {
  const Student &student = named.student;
  const auto [found, isNew] = numbers.try_emplace(
      {student.site, student.id.empty() ? path : scope + student.id + " " + student.name},
      submissions.size());
  if (isNew)
    submissions.emplace_back();
  Submission &submission = submissions[found->second];
  upload.name = named.original;
  upload.attachment = named.attachment;
  if (llvm::all_of(submission.uploads,
                   [&](const Upload &other) { return other.attachment < upload.attachment; })) {
    submission.path = path;
    submission.student = student;
  }
  submission.uploads.push_back(std::move(upload));
}

std::string Roster::read(const Upload &upload) const {
  if (!upload.fault.empty())
    fail("bad-archive", {upload.name}, upload.fault);
  if (uint64_t size = 0; !upload.path.empty()) {
    if (!fs::file_size(upload.path, size) && size > kMaxUploadBytes)
      fail("too-large", {upload.name}, formatv("the file is over {0} MiB", kMaxUploadBytes >> 20));
    return readFile(upload.path);
  }
  std::string bytes(upload.size, '\0');
  if (pread(fileno(spool.get()), bytes.data(), bytes.size(), upload.offset) != std::ssize(bytes))
    fail("cannot-read", {upload.name}, "cannot read the temporary copy");
  return bytes;
}

} // namespace gatec::grade
