#include "frontend/tables/ImageSize.h"

#include "ir/Limits.h"

#include <llvm/ADT/StringExtras.h>

namespace gatec {

uint64_t countWordsInRuns(StringRef text) {
  uint64_t total = 0;
  for (size_t star; (star = text.find('*')) != StringRef::npos;) {
    const StringRef before = text.take_front(star);
    text = text.drop_front(star + 1);
    uint32_t count = 0;
    before.drop_front(before.find_last_not_of("0123456789") + 1).getAsInteger(10, count);
    if (!text.ltrim("0xX").take_front().trim().empty())
      total += count;
  }
  return total;
}

void checkImageWords(uint64_t count, const Place &place) {
  if (count > kMaxImageWords)
    fail("too-large", place,
         formatv("the file has over {0} words of memory that are not 0", kMaxImageWords));
}

} // namespace gatec
