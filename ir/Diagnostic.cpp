#include "ir/Diagnostic.h"

#include <llvm/Support/JSON.h>

namespace gatec {

static const char *severityName(Severity severity) {
  return severity == Severity::Error ? "error" : "warning";
}

std::string Place::text() const {
  std::string text = file;
  if (line)
    text += formatv(":{0}", line);
  if (!sheet.empty())
    text += (text.empty() ? "" : ": ") + sheet;
  if (point)
    text += formatv(" ({0},{1})", point->x, point->y);
  return text;
}

std::string Diagnostic::text() const {
  const std::string where = place.text();
  std::string text = formatv("{0}: {1}: {2} [{3}]\n", where.empty() ? "gatec" : where,
                             severityName(severity), message, code);
  for (const Note &note : notes)
    text += "  note: " + note.message + "\n";
  return text;
}

static void writePlaceJson(const Place &place, llvm::json::OStream &json) {
  if (!place.file.empty())
    json.attribute("file", place.file);
  if (place.line)
    json.attribute("line", place.line);
  if (!place.sheet.empty())
    json.attribute("sheet", place.sheet);
  if (place.point) {
    json.attribute("x", place.point->x);
    json.attribute("y", place.point->y);
  }
}

void Diagnostic::writeJson(llvm::json::OStream &json) const {
  json.object([&] {
    json.attribute("severity", severityName(severity));
    json.attribute("code", code);
    json.attribute("message", message);
    writePlaceJson(place, json);
    json.attributeArray("notes", [&] {
      for (const Note &note : notes)
        json.object([&] {
          json.attribute("message", note.message);
          writePlaceJson(note.place, json);
        });
    });
  });
}

void fail(StringRef code, Place place, std::string message, std::vector<Note> notes) {
  throw Error({code.str(), std::move(place), std::move(message), std::move(notes)});
}

} // namespace gatec
