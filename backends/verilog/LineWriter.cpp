#include "backends/verilog/LineWriter.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>

namespace gatec::verilog {
namespace {

int nestingChange(char letter) {
  return StringRef("([{").contains(letter) - StringRef(")]}").contains(letter);
}

/// How much it hurts to end a line with `word`, when `next` starts the line after.
int breakCost(StringRef word, char next) {
  if (word.endswith(",") || word.endswith(";") || (word.endswith(")") && llvm::isAlpha(next)))
    return 0;
  return llvm::StringSwitch<int>(word)
      .Case(":", 1)
      .Case("?", 2)
      .Cases("||", "or", 3)
      .Case("&&", 4)
      .Case("|", 5)
      .Case("^", 6)
      .Cases("&", "+", "-", 7)
      .Cases("=", "<=", 30)
      .Default(1000);
}

/// The space at which to break `code`, so that at most `room` characters stand before it.
size_t bestBreak(StringRef code, size_t room) {
  constexpr int kNestingCost = 16, kShortLineCost = 50;
  size_t best = code.find(' ', room), wordStart = 0;
  int bestCost = INT_MAX, nesting = 0;
  for (size_t at = 0; at <= room; ++at) {
    nesting += nestingChange(code[at]);
    if (code[at] != ' ' || at + 1 == code.size())
      continue;
    const int cost = nesting * kNestingCost + breakCost(code.slice(wordStart, at), code[at + 1]) +
                     (at < room / 3 ? kShortLineCost : 0);
    if (cost <= bestCost)
      best = at, bestCost = cost;
    wordStart = at + 1;
  }
  return best;
}

/// Cuts `a ? b : c ? d : e` after each outer colon.
SmallVector<StringRef> conditionalArms(StringRef code) {
  SmallVector<StringRef> arms;
  size_t start = 0;
  int nesting = 0;
  for (size_t at = 0; at < code.size(); ++at) {
    nesting += nestingChange(code[at]);
    if (nesting == 0 && code.substr(at).startswith(" : ")) {
      arms.push_back(code.slice(start, at + 2));
      start = at + 3;
    }
  }
  arms.push_back(code.substr(start));
  return arms;
}

/// Tools obey a comment that opens with one of these words.
bool looksLikeDirective(StringRef text) {
  return llvm::any_of(std::array{"verilator", "synopsys", "synthesis", "pragma", "cadence", "ambit",
                                 "altera", "exemplar", "xilinx", "coverage", "tracing"},
                      [&](StringRef word) { return text.startswith_insensitive(word); });
}

/// Where to cut a comment: at a space if there is one, and never inside a UTF-8 sequence.
size_t commentBreak(StringRef text, size_t room) {
  if (text.size() <= room)
    return text.size();
  if (const size_t space = text.rfind(' ', room + 1); space != StringRef::npos)
    return space;
  while (room > 1 && (text[room] & 0xC0) == 0x80)
    --room;
  return room;
}

} // namespace

void LineWriter::put(size_t margin, StringRef text) {
  if (std::exchange(gapWanted, false) && lastIndent == indent)
    out << '\n';
  lastIndent = indent;
  out.indent(margin) << text << '\n';
}

void LineWriter::wrap(size_t margin, size_t hangingMargin, StringRef code) {
  while (margin + code.size() > kColumns) {
    const size_t at = bestBreak(code, kColumns - std::min(margin, kColumns));
    if (at == StringRef::npos)
      break;
    put(margin, code.take_front(at));
    code = code.drop_front(at + 1);
    margin = hangingMargin;
  }
  put(margin, code);
}

void LineWriter::line(StringRef code) {
  const size_t margin = indent + code.size() - code.ltrim().size();
  code = code.ltrim();
  if (margin + code.size() <= kColumns)
    return put(margin, code);
  const size_t valueColumn = code.startswith("reg ") ? 0 : code.find("= ") + 2;
  const size_t hanging = margin + (valueColumn > 2 && valueColumn < 36 ? valueColumn : 4);
  const SmallVector<StringRef> arms = conditionalArms(code);
  if (arms.size() < 3)
    return wrap(margin, hanging, code);
  for (const StringRef &arm : arms)
    wrap(&arm == arms.begin() ? margin : hanging, hanging + 4, arm);
}

void LineWriter::comment(StringRef text) {
  SmallVector<StringRef> paragraphs;
  llvm::SplitString(text, paragraphs, "\r\n");
  for (StringRef paragraph : paragraphs) {
    std::string plain = paragraph.str();
    std::replace_if(
        plain.begin(), plain.end(), [](unsigned char letter) { return letter < ' '; }, ' ');
    for (StringRef rest = StringRef(plain).trim(); !rest.empty();) {
      const StringRef opening = looksLikeDirective(rest) ? "// - " : "// ";
      const StringRef head = rest.take_front(commentBreak(rest, kColumns - indent - 7));
      // A final backslash would join the next line to the comment.
      put(indent, (opening + head.rtrim() + (head.rtrim().endswith("\\") ? " ." : "")).str());
      rest = rest.drop_front(head.size()).ltrim();
    }
  }
}

} // namespace gatec::verilog
