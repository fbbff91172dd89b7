#include "grade/Workers.h"

#include "ir/Diagnostic.h"

#include <llvm/Support/Parallel.h>

#include <csignal>
#include <cstring>

#include <poll.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

namespace gatec::grade {
namespace {

bool receiveAll(int socket, void *bytes, size_t count) {
  return recv(socket, bytes, count, MSG_WAITALL) == static_cast<ssize_t>(count);
}

bool sendAll(int socket, const void *bytes, size_t count) {
  return send(socket, bytes, count, MSG_NOSIGNAL) == static_cast<ssize_t>(count);
}

/// A message is its length and its bytes. An empty one ends the job.
void sendMessage(int socket, StringRef message) {
  const size_t length = message.size();
  const std::string framed =
      std::string(reinterpret_cast<const char *>(&length), sizeof length) + message.str();
  if (!sendAll(socket, framed.data(), framed.size()))
    _exit(1);
}

[[noreturn]] void serveJobs(int socket, const Jobs &jobs, const WorkerLimits &limits) {
  const rlimit memory{limits.megabytes << 20, limits.megabytes << 20}, noCoreFile{};
  setrlimit(RLIMIT_AS, &memory);
  setrlimit(RLIMIT_CORE, &noCoreFile);
  const auto microseconds = static_cast<int64_t>(std::clamp(limits.seconds, 1e-3, 1e9) * 1e6);
  const itimerval allowance{.it_value = {microseconds / 1'000'000, microseconds % 1'000'000}};
  try {
    for (size_t job = 0; receiveAll(socket, &job, sizeof job);) {
      setitimer(ITIMER_PROF, &allowance, nullptr);
      jobs.run(job, [&](StringRef message) { sendMessage(socket, message); });
      sendMessage(socket, {});
    }
  } catch (const std::bad_alloc &) {
    _exit(ENOMEM);
  } catch (...) {
    // Nothing may unwind into the copy of the parent's stack.
    _exit(1);
  }
  _exit(0);
}

class WorkerPool {
public:
  WorkerPool(const Jobs &jobs, const WorkerLimits &limits) : jobs(jobs), limits(limits) {
    const unsigned cores = llvm::hardware_concurrency().compute_thread_count();
    workers.resize(std::min<size_t>(limits.processes ? limits.processes : cores, jobs.count));
  }
  WorkerPool(const WorkerPool &) = delete;
  WorkerPool &operator=(const WorkerPool &) = delete;

  ~WorkerPool() {
    for (Worker &worker : workers)
      if (worker.socket >= 0) {
        kill(worker.process, SIGKILL);
        reap(worker);
      }
  }

  void run() {
    for (Worker &worker : workers)
      assign(worker);
    std::vector<pollfd> waits(workers.size());
    while (finished < jobs.count) {
      for (auto [wait, worker] : llvm::zip(waits, workers))
        wait = {.fd = worker.socket, .events = POLLIN};
      poll(waits.data(), waits.size(), -1);
      for (auto [wait, worker] : llvm::zip(waits, workers))
        if (wait.revents)
          listen(worker);
    }
  }

private:
  struct Worker {
    pid_t process = 0;
    int socket = -1;
    size_t job = 0;
    std::string message;
  };

  void start(Worker &worker) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0 || (worker.process = fork()) < 0)
      fail("no-worker", {}, formatv("cannot start a process: {0}", std::strerror(errno)));
    worker.socket = ends[0];
    if (worker.process == 0) {
      for (const Worker &other : workers)
        close(other.socket);
      serveJobs(ends[1], jobs, limits);
    }
    close(ends[1]);
  }

  static int reap(Worker &worker) {
    close(std::exchange(worker.socket, -1));
    int status = 0;
    waitpid(worker.process, &status, 0);
    return status;
  }

  void assign(Worker &worker) {
    if (started == jobs.count) {
      if (worker.socket >= 0)
        reap(worker);
      return;
    }
    if (worker.socket < 0)
      start(worker);
    worker.job = started++;
    sendAll(worker.socket, &worker.job, sizeof worker.job);
  }

  std::string describeDeath(int status) const {
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF)
      return formatv("it took over {0} ms of processor time", int64_t(limits.seconds * 1000));
    if (WIFEXITED(status) && WEXITSTATUS(status) == ENOMEM)
      return formatv("it needed over {0} MiB of memory", limits.megabytes);
    return "gatec crashed on it, or ran out of memory";
  }

  void listen(Worker &worker) {
    size_t length = 0;
    bool isAlive = receiveAll(worker.socket, &length, sizeof length);
    if (isAlive && length) {
      std::string message(length, '\0');
      if ((isAlive = receiveAll(worker.socket, message.data(), length))) {
        worker.message = std::move(message);
        return;
      }
    }
    const std::string failure = isAlive ? "" : describeDeath(reap(worker));
    const std::string message = std::exchange(worker.message, {});
    const size_t job = worker.job;
    assign(worker);
    ++finished;
    jobs.finish(job, message, failure);
  }

  const Jobs &jobs;
  const WorkerLimits &limits;
  std::vector<Worker> workers;
  size_t started = 0;
  size_t finished = 0;
};

} // namespace

void runInWorkers(const Jobs &jobs, const WorkerLimits &limits) { WorkerPool(jobs, limits).run(); }

void stayOnOneThread() { llvm::parallel::strategy = llvm::hardware_concurrency(1); }

} // namespace gatec::grade
