"""What the benchmarks share: timing a command, building a Verilator model, printing ratios."""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterable, Optional, Sequence, Union

Command = Sequence[Union[str, Path]]

ROOT = Path(__file__).resolve().parent.parent
CXX_FLAGS = "-O3 -march=native"
# conda-forge's Verilator would otherwise look for a compiler of its own.
MAKE_FLAGS = "OPT_FAST=-O3 OPT_GLOBAL=-O3 CXX=c++ LINK=c++ AR=ar"
VERILATOR_FLAGS = ["-O3", "--x-assign", "fast", "--x-initial", "fast", "--noassert",
                   "--no-timing", "-Wno-fatal", "-Wno-lint", "-Wno-style"]


@dataclass(frozen=True)
class Timing:
    """Seconds for a whole process, start-up included."""

    wall: float
    cpu: float


def parser(description: Optional[str]) -> argparse.ArgumentParser:
    """The options that every benchmark takes."""
    made = argparse.ArgumentParser(description=description)
    made.add_argument("--gatec", type=Path, default=ROOT / "build" / "gatec")
    made.add_argument("--verilator", default="verilator")
    made.add_argument("--cpu-time", action="store_true",
                      help="compare CPU time, not wall time, as on a busy machine")
    return made


def require(program: Union[str, Path]) -> None:
    if shutil.which(program) is None:
        sys.exit(f"{program} is missing; see scripts/build and scripts/install-packages bench")


def run(command: Command) -> str:
    """The command's output. Ends the benchmark if the command fails."""
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} exited {done.returncode}:\n{done.stdout[-2000:]}{done.stderr}")
    return done.stdout


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(action: Callable[[], object]) -> Timing:
    """The time of the programs that `action` runs."""
    cpu, start = children_cpu(), time.perf_counter()
    action()
    return Timing(time.perf_counter() - start, children_cpu() - cpu)


def measure(command: Command, *, one_core: bool = False, seconds: float = 1.0) -> Timing:
    """The best of as many runs as fit in `seconds`, with the output thrown away."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)} if one_core else cores)
    runs: list[Timing] = []
    try:
        while sum(timing.wall for timing in runs) < seconds:
            runs.append(timed(
                lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True)))
    finally:
        os.sched_setaffinity(0, cores)
    return Timing(min(timing.wall for timing in runs), min(timing.cpu for timing in runs))


def verilate(verilator: str, top: str, sources: Iterable[Path], work: Path) -> Path:
    """Builds Verilog and a C++ main with Verilator's fastest settings, and gives the program."""
    folder = work / f"verilated_{top}"
    run([verilator, "--cc", "--exe", "--build", *VERILATOR_FLAGS, "--top-module", top,
         "--Mdir", folder, "-CFLAGS", "-march=native", "-MAKEFLAGS", MAKE_FLAGS, *sources])
    return folder / f"V{top}"


def geometric_mean(ratios: Iterable[float]) -> float:
    return statistics.geometric_mean(ratios)


class Report:
    """A table of gatec's times beside a peer's, which remembers any target missed."""

    def __init__(self, peer: str, cpu_time: bool) -> None:
        self.cpu_time = cpu_time
        self.missed = False
        print(f"{'CPU time' if cpu_time else 'wall time':<36}{'gatec':>12}{peer:>12}"
              f"{'ratio':>9}  target")

    def add(self, name: str, ours: Timing, theirs: Timing, target: Optional[float] = None) -> float:
        mine, peer = (ours.cpu, theirs.cpu) if self.cpu_time else (ours.wall, theirs.wall)
        ratio = peer / mine
        verdict = "" if target is None else f"{target:g} {'met' if ratio >= target else 'MISSED'}"
        self.missed |= target is not None and ratio < target
        print(f"{name:<36}{mine * 1000:>9.1f} ms{peer * 1000:>9.1f} ms{ratio:>9.1f}  {verdict}",
              flush=True)
        return ratio
