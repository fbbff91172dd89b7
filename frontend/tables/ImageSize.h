#pragma once

// "16000000*1" is a short text and a large image, so images are counted before they are read.

#include "ir/Diagnostic.h"

namespace gatec {

/// How many words that are not 0 the runs of a memory image stand for.
uint64_t countWordsInRuns(StringRef text);

/// Refuses more than kMaxImageWords.
void checkImageWords(uint64_t count, const Place &place);

} // namespace gatec
