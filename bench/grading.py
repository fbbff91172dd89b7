#!/usr/bin/env python3
"""Times grading a made-up Canvas download, with all reports, beside Logisim loading two files."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import harness
import made_up_class

OUTCOMES = {"right": "passed", "resubmitted": "passed", "otherlabels": "flagged",
            "damaged": "unjudged"}


def grade(gatec: Path, size: int, work: Path) -> harness.Timing:
    """The best of three runs, whose verdicts must be those that the habits call for."""
    habits = made_up_class.random_habits(size)
    download, reports = work / "class.zip", work / "reports"
    made_up_class.write_class(download, habits)
    assignment = made_up_class.REFERENCE.with_name("assignment.toml")
    command: harness.Command = [gatec, "grade", assignment, download, "--reports", reports,
                                "-o", os.devnull]
    runs = []
    for _ in range(3):
        shutil.rmtree(reports, ignore_errors=True)
        runs.append(harness.timed(lambda: subprocess.run(command, stderr=subprocess.DEVNULL)))
    results = json.loads((reports / "results.json").read_text())["submissions"]
    if [one["outcome"] for one in results] != [OUTCOMES.get(habit, "failed") for habit in habits]:
        sys.exit("a verdict is wrong")
    return harness.Timing(min(run.wall for run in runs), min(run.cpu for run in runs))


def main() -> int:
    options = harness.parser(__doc__)
    options.add_argument("--sizes", type=int, nargs="+", default=[500, 5000])
    arguments = options.parse_args()
    harness.require("logisim")
    jar = Path(shutil.which("logisim") or "").resolve()
    once = harness.measure(["java", "-Djava.awt.headless=true", "-jar", jar,
                            made_up_class.REFERENCE, "-tty", "stats"], seconds=3)
    twice = harness.Timing(2 * once.wall, 2 * once.cpu)
    report = harness.Report("Logisim x2", arguments.cpu_time)
    with tempfile.TemporaryDirectory() as work:
        for size in arguments.sizes:
            report.add(f"{size} submissions", grade(arguments.gatec, size, Path(work)), twice,
                       1 if size == 500 else None)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())
