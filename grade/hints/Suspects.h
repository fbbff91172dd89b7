#pragma once

#include "grade/checks/Checks.h"

namespace gatec::grade {

/// What each drawn part gives on a sample of inputs, and what it would have to give for the circuit
/// to be right. This is known for parts of a combinational circuit with one output bit and one
/// copy.
class Suspects {
public:
  Suspects(const Question &question, const Design &design);

  /// Each word has a bit for each input of the sample.
  struct Evidence {
    /// The circuit fails on these inputs. The others are random.
    static constexpr uint64_t kFailing = 0xffffffff;

    const Part *part = nullptr;
    uint64_t value = 0;
    uint64_t undefined = 0;
    uint64_t needsZero = 0;
    uint64_t needsOne = 0;

    bool couldMend() const { return !(needsZero & needsOne); }
  };
  /// Null if nothing is known of the part.
  const Evidence *find(StringRef sheet, const logisim::Component &component) const;
  std::vector<const Part *> likely() const;

private:
  std::map<std::tuple<StringRef, Point, StringRef>, Evidence> evidence;
};

} // namespace gatec::grade
