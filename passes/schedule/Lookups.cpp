#include "passes/schedule/Lookups.h"
namespace gatec {
StepFunction useLookups(StepFunction function, unsigned) { return function; }
} // namespace gatec
