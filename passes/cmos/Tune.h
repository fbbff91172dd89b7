#pragma once
#include <cstdlib>
#define TUNE(name, value)                                                                          \
  ([&] {                                                                                           \
    static const double v = getenv("T_" #name) ? atof(getenv("T_" #name)) : (value);               \
    return v;                                                                                      \
  }())
