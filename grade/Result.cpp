#include "grade/Result.h"

#include <cstring>

namespace gatec::grade {
namespace {

/// Walks a result's fields in one order, to write them or to read them back.
template <typename Move>
struct FieldWalk {
  Move moveBytes;

  template <typename T>
  void operator()(T &value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      moveBytes(&value, sizeof value);
    } else {
      size_t size = value.size();
      (*this)(size);
      value.resize(size);
      if constexpr (std::is_trivially_copyable_v<typename T::value_type>)
        moveBytes(value.data(), size * sizeof value[0]);
      else
        llvm::for_each(value, std::ref(*this));
    }
  }
  void operator()(PartResult &part) {
    all(part.outcome, part.summary, part.credit, part.details, part.rows, part.hints,
        part.staffNote);
  }
  void operator()(Result &result) {
    all(result.parts, result.notes, result.fingerprint, result.page);
  }
  void all(auto &...fields) { ((*this)(fields), ...); }
};

} // namespace

StringRef outcomeName(Outcome outcome) {
  static constexpr const char *kNames[] = {"passed", "failed", "flagged", "unjudged"};
  return kNames[static_cast<int>(outcome)];
}

Outcome Result::outcome() const {
  Outcome worst = Outcome::Passed;
  for (const PartResult &part : parts)
    worst = std::max(worst, part.outcome);
  return worst;
}

std::string encodeResult(const Result &result) {
  std::string bytes;
  auto put = [&](const void *from, size_t count) {
    bytes.append(static_cast<const char *>(from), count);
  };
  Result copy = result;
  FieldWalk<decltype(put)>{put}(copy);
  return bytes;
}

Result decodeResult(StringRef bytes) {
  auto take = [&](void *to, size_t count) {
    std::copy_n(bytes.data(), count, static_cast<char *>(to));
    bytes = bytes.drop_front(count);
  };
  Result result;
  FieldWalk<decltype(take)>{take}(result);
  return result;
}

} // namespace gatec::grade
