#include "grade/report/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

namespace gatec::grade {

std::string cleanText(StringRef text) {
  constexpr size_t kLongest = 2000;
  std::string clean = text.take_front(kLongest).str() + (text.size() > kLongest ? "..." : "");
  std::ranges::replace_if(
      clean, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
  return llvm::json::isUTF8(clean) ? clean : llvm::json::fixUTF8(clean);
}

std::string markupText(StringRef text) {
  std::string escaped;
  llvm::raw_string_ostream out(escaped);
  llvm::printHTMLEscaped(cleanText(text), out);
  return escaped;
}

std::string pointsText(double points) {
  const std::string text = formatv("{0:F4}", points);
  return StringRef(text).rtrim('0').rtrim('.').str();
}

std::string scoreText(Outcome outcome, double score, double points) {
  if (isDecided(outcome))
    return pointsText(score) + " / " + pointsText(points);
  return outcome == Outcome::Flagged ? "needs a person" : "could not judge";
}

std::string feedbackText(const PartResult &part, StringRef indent) {
  std::string text = cleanText(part.summary) + "\n";
  auto addLine = [&](StringRef line) { text += indent.str() + cleanText(line) + "\n"; };
  // A single row of a proof is in the summary already.
  if (!StringRef(part.summary).startswith("With "))
    for (const std::vector<std::string> &row : part.rows)
      addLine("  " + llvm::join(row, " | "));
  llvm::for_each(part.details, addLine);
  for (const std::string &hint : part.hints)
    addLine("Hint: " + hint);
  return text;
}

void beginPage(StringRef title, raw_ostream &out) {
  out << R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>)"
      << markupText(title) << "</title>\n<style>\n"
      <<
#include "grade/report/style.css.inc"
      << "</style>\n<body>\n";
}

void endPage(raw_ostream &out) { out << "</body>\n</html>\n"; }

} // namespace gatec::grade
