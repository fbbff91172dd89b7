#pragma once

// Included before Highway. Its own choice of instruction set lives in its shared library, which
// takes 6 ms to load, so gatec makes the choice with these.

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2)

#if defined(__x86_64__) || defined(__i386__)
namespace gatec {

inline bool hasAvx2() { return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"); }
inline bool hasAvx512() {
  return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512bw");
}

} // namespace gatec
#endif
