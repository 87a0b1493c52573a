#!/usr/bin/env python3
"""Times every feature of the command line and the C++ library, and checks each answer.

Prints Markdown tables: all the figures, ranked by cost a row, and then what does not scale.
Exits 1 if an answer is wrong. See docs/wide-benchmark.md.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from workloads import Command, Workload, workloads

SIZES = (10, 100_000, 1_000_000, 10_000_000)
# Ten times the rows may cost this many times the time, and a streaming workload the memory.
MOST_TIME_GROWTH = 12
MOST_MEMORY_GROWTH = 1.5
# Smaller runs mostly measure the start of a process, and have not filled the store's caches.
LEAST_SECONDS_TO_COMPARE = 0.05
LEAST_SIZE_TO_COMPARE_MEMORY = 1_000_000
END_BYTES = 4096


class WrongAnswer(Exception):
    pass


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float


@dataclass(frozen=True)
class Measured:
    size: int
    workload: Workload
    cost: Cost

    @property
    def microseconds_a_row(self) -> float:
        return self.cost.cpu * 1e6 / self.workload.rows


def check_output(command: Command, output: Path) -> None:
    with output.open("rb") as file:
        ends = file.read(END_BYTES)
        lines = ends.count(b"\n")
        while piece := file.read(1 << 20):
            lines += piece.count(b"\n")
        file.seek(max(len(ends), file.tell() - END_BYTES))
        ends += file.read()
    text = " ".join(ends.decode(errors="replace").split())
    wanted = ".*".join(rf"(?<![\w.]){re.escape(part)}(?![\w.])" for part in command.has)
    if command.lines not in (None, lines) or not re.search(wanted, text):
        raise WrongAnswer(
            f"expected {command.has} in {command.lines} line(s); got {lines}: {text[-300:]}"
        )


def run(command: Command, store: Path, build: Path) -> Cost:
    """Runs a process of its own, so that its time and peak memory are its own."""
    program = [build / "bench/hivebase_wide"] if command.library else [build / "hivebase", "-S"]
    output, errors = store.with_name("output"), store.with_name("errors")
    with output.open("wb") as out, errors.open("wb") as err:
        start = time.perf_counter()
        with subprocess.Popen(
            [*program, *command.arguments],
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
            env=os.environ | {"HIVEBASE_DATA": str(store), "TZ": "UTC"},
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
    if status != 0:
        raise WrongAnswer(f"failed: {errors.read_text(errors='replace')[-500:]}")
    check_output(command, output)
    output.unlink()
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def select(every: list[Workload], pattern: str) -> list[Workload]:
    """Returns the workloads whose names match, and those that make their input."""
    names: set[str | None] = {each.name for each in every if re.search(pattern, each.name)}
    for each in reversed(every):
        if each.name in names:
            names.add(each.needs)
    return [each for each in every if each.name in names]


def measure(size: int, pattern: str, build: Path, wrong: list[str]) -> Iterator[Measured]:
    with tempfile.TemporaryDirectory(prefix="hivebase-wide-") as folder:
        chosen = select(workloads(size, Path(folder)), pattern)
        last_user = {each.store: each for each in chosen}
        for each in chosen:
            store = Path(folder) / f"store of {each.store}"
            try:
                if each.before:
                    run(each.before, store, build)
                cost = run(each.timed, store, build)
                if each.after:
                    run(each.after, store, build)
                yield Measured(size, each, cost)
            except WrongAnswer as error:
                wrong.append(f"{each.name} at {size:,}: {error}")
                print(wrong[-1], file=sys.stderr)
            if last_user[each.store] is each:
                shutil.rmtree(store, ignore_errors=True)


def medians(results: list[Measured]) -> list[Measured]:
    """Of the runs of one workload at one size, keeps the one of median wall time."""
    alike: dict[tuple[int, str], list[Measured]] = {}
    for each in results:
        alike.setdefault((each.size, each.workload.name), []).append(each)
    by_wall = (sorted(runs, key=lambda each: each.cost.wall) for runs in alike.values())
    return [runs[len(runs) // 2] for runs in by_wall]


def scaling_faults(runs: list[Measured]) -> Iterator[str]:
    """`runs` are those of one workload, from the smallest."""
    for small, large in pairwise(runs):
        if large.workload.rows != 10 * small.workload.rows:
            continue
        step = (
            f"{large.workload.name}, from {small.workload.rows:,} to {large.workload.rows:,} rows"
        )
        growth = large.cost.wall / small.cost.wall
        if growth > MOST_TIME_GROWTH and small.cost.wall >= LEAST_SECONDS_TO_COMPARE:
            yield f"{step}: {growth:.1f} times the time"
        before, after = small.cost.megabytes, large.cost.megabytes
        flat = large.workload.streams and small.size >= LEAST_SIZE_TO_COMPARE_MEMORY
        if flat and after > before * MOST_MEMORY_GROWTH:
            yield f"{step}: memory grows from {before:.0f} to {after:.0f} MB"


def report(results: list[Measured]) -> Iterator[str]:
    sizes = sorted({each.size for each in results})
    by_name: dict[str, list[Measured]] = {}
    for each in results:
        by_name.setdefault(each.workload.name, []).append(each)
    yield "Wall s / CPU s / peak MB, by size. Rows and their cost are the largest run's."
    yield ""
    yield "| Workload | Rows | CPU µs a row | " + " | ".join(f"{size:,}" for size in sizes) + " |"
    yield "|---|" + "--:|" * (2 + len(sizes))
    for runs in sorted(by_name.values(), key=lambda runs: -runs[-1].microseconds_a_row):
        costs = {
            each.size: f"{each.cost.wall:.3f} / {each.cost.cpu:.3f} / {each.cost.megabytes:.0f}"
            for each in runs
        }
        last = runs[-1]
        cells = [last.workload.name, f"{last.workload.rows:,}", f"{last.microseconds_a_row:.2f}"]
        yield "| " + " | ".join(cells + [costs.get(size, "") for size in sizes]) + " |"
    faults = [fault for runs in by_name.values() for fault in scaling_faults(runs)]
    yield ""
    yield "Does not scale:" if faults else "No workload passed a limit on growth."
    yield from (f"- {fault}" for fault in faults)


def power_of_ten(text: str) -> int:
    if not re.fullmatch("10{1,8}", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a power of ten from 10 to 100000000")
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=power_of_ten, default=SIZES, metavar="ROWS")
    parser.add_argument("--only", default="", metavar="REGEX", help="of the workloads' names")
    parser.add_argument("--runs", type=int, default=1, help="of which each figure is the median")
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")
    options = parser.parse_args()
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    results: list[Measured] = []
    wrong: list[str] = []
    try:
        for size in options.runs * sorted(set(options.sizes)):
            for each in measure(size, options.only, options.build.resolve(), wrong):
                print(f"{size:>11,} {each.workload.name}: {each.cost.wall:.3f} s", file=sys.stderr)
                results.append(each)
    except KeyboardInterrupt:
        wrong.append("interrupted before the end")
    if not results and not wrong:
        parser.error(f"no workload matches '{options.only}'")
    print(*report(medians(results)), *(f"- WRONG: {fault}" for fault in wrong), sep="\n")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
