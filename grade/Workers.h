#pragma once

#include "ir/Llvm.h"

namespace gatec::grade {

struct WorkerLimits {
  /// 0 for one on each core.
  unsigned processes = 0;
  /// Of CPU time for one job, so a busy machine changes no result.
  double seconds = 60;
  uint64_t megabytes = 2048;
};

using Send = function_ref<void(StringRef message)>;

struct Jobs {
  size_t count = 0;
  /// Runs in a worker. Messages must not be empty.
  function_ref<void(size_t job, Send send)> run;
  /// Runs here, once for each job, with the last message that it sent. `failure` is empty unless
  /// the worker died.
  function_ref<void(size_t job, StringRef message, StringRef failure)> finish;
};

/// Runs each job in a forked process, so that a crash or a runaway costs that job alone.
void runInWorkers(const Jobs &jobs, const WorkerLimits &limits);

/// Call before any other work: threads do not survive a fork, and the workers fill the cores.
void stayOnOneThread();

} // namespace gatec::grade
