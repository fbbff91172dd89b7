#pragma once

#include "ir/portable/Word.h"

#include <string>
#include <string_view>
#include <vector>

namespace gatec {

/// Builds a value change dump in `text`, which the caller may empty at any time. Floating bits are
/// written as z, and errors as x.
class VcdWriter {
public:
  std::string text = "$timescale 1ns $end\n";

  void enterScope(std::string_view name) { text += "$scope module " + token(name) + " $end\n"; }
  void leaveScope() { text += "$upscope $end\n"; }

  /// Signals are numbered in the order that they are declared.
  void declare(std::string_view name, unsigned width) {
    std::string code;
    for (size_t rest = signals.size() + 1; rest; rest /= 52)
      code += static_cast<char>((rest % 52 < 26 ? 'a' : 'A') + rest % 26);
    text += "$var wire " + std::to_string(width) + ' ' + code + ' ' + token(name) +
            (width > 1 ? " [" + std::to_string(width - 1) + ":0]" : "") + " $end\n";
    signals.push_back({code, width, {}});
  }

  /// Records one moment, after all are declared. `valueOf(i)` gives the Word of signal i.
  template <typename ValueOf>
  void sample(ValueOf valueOf) {
    text += time == 0 ? "$enddefinitions $end\n#0\n" : '#' + std::to_string(time) + '\n';
    for (size_t index = 0; index < signals.size(); ++index) {
      Signal &signal = signals[index];
      const Word word = valueOf(index);
      if (time > 0 && word == signal.last)
        continue;
      signal.last = word;
      text += signal.width > 1 ? "b" : "";
      for (unsigned bit = signal.width; bit-- > 0;) {
        const char digit = word.digit(bit);
        text += digit == 'x' ? 'z' : digit == 'E' ? 'x' : digit;
      }
      text += (signal.width > 1 ? " " : "") + signal.code + '\n';
    }
    ++time;
  }

private:
  /// A name may not hold what separates words, scopes, ranges or commands.
  static std::string token(std::string_view name) {
    std::string result(name.empty() ? "_" : name);
    for (char &c : result)
      if (static_cast<unsigned char>(c) <= ' ' || c == '$' || c == '.' || c == '[' || c == ']')
        c = '_';
    return result;
  }

  struct Signal {
    std::string code;
    unsigned width;
    Word last;
  };
  std::vector<Signal> signals;
  uint64_t time = 0;
};

} // namespace gatec
