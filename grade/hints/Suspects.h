#pragma once

#include "grade/checks/Checks.h"

namespace gatec::grade {

/// Which drawn parts could, by giving other values, mend every one of a sample of failing inputs.
/// It knows this for parts of a combinational circuit that have one output bit and one copy.
class Suspects {
public:
  Suspects(const Question &question, const Design &design);

  struct Evidence {
    const Part *part = nullptr;
    bool couldMend = false;
    /// What the part gives, with a bit for each input of the sample.
    uint64_t value = 0;
    uint64_t undefined = 0;
  };
  /// Null if nothing is known of the part.
  const Evidence *find(StringRef sheet, const logisim::Component &component) const;
  std::vector<const Part *> likely() const;

private:
  std::map<std::tuple<StringRef, Point, StringRef>, Evidence> evidence;
};

} // namespace gatec::grade
