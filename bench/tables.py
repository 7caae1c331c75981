"""Time tsnekit and its peers, one process at a time, and print Markdown tables.

This process stays small, because a child's peak memory starts from its parent's.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import commands


@dataclass
class Case:
    source: str
    peers: tuple[str, ...]  # Most of their slowest fits are left out, to keep a run short.
    dims: int = 2
    metric: str = "euclidean"


HERE = Path(__file__).resolve().parent
BOTH = ("opentsne", "intel")
BEST = ("opentsne",)
CASES = {
    "digits": Case("digits", BOTH),
    "fashion10k": Case("fashion10k", BOTH),
    "fashion70k": Case("fashion70k", BOTH),
    "fashion70k-raw": Case("fashion70k-raw", BOTH),
    "embeddings20k": Case("embeddings20k", BEST, metric="cosine"),
    "embeddings50k": Case("embeddings50k", BEST, metric="cosine"),
    "embeddings200k": Case("embeddings200k", (), metric="cosine"),
    "documents70k": Case("documents70k", BEST, metric="cosine"),
    "documents200k": Case("documents200k", (), metric="cosine"),
    "dictionary70k": Case("dictionary70k", BEST, metric="cosine"),
    "dictionary200k": Case("dictionary200k", (), metric="cosine"),
    "fashion10k-3d": Case("fashion10k", BEST, dims=3),
    "fashion700k": Case("fashion700k", BEST),
    "fashion70k-3d": Case("fashion70k", (), dims=3),
}
PATHS: dict[str, tuple[str, dict[str, str], list[str]]] = {
    "default": ("tsnekit", {}, []),
    "one worker": ("tsnekit", {}, ["--workers", "1"]),
    "AVX2": ("tsnekit", {"GODEBUG": "cpu.avx512f=off"}, []),
    "pure Go": ("tsnekit-purego", {}, []),
}
OTHER_PATHS: dict[str, tuple[str, dict[str, str], list[str]]] = {
    "released": ("tsnekit-released", {}, []),
    "64 workers": ("tsnekit", {"GOMAXPROCS": "64"}, []),
}
# A run shorter than this is repeated, and the median of three counts.
SHORT_SECONDS = 30

Word = str | int | Path
Scores = dict[str, Any]


@dataclass
class Run:
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


def run(*command: Word, env: dict[str, str] | None = None) -> Run:
    began = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, env=os.environ | (env or {})) as child:
        output = child.stdout.read().decode() if child.stdout else ""
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Run(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6, output)


def script(name: str, *arguments: Word) -> Run:
    return run(sys.executable, "-B", HERE / name, *arguments)


def typical(once: Callable[[], Run]) -> Run:
    runs = [once()]
    if runs[0].seconds < SHORT_SECONDS:
        runs += [once(), once()]
    seconds = statistics.median(r.seconds for r in runs)
    cpu_seconds = statistics.median(r.cpu_seconds for r in runs)
    return Run(seconds, cpu_seconds, max(r.megabytes for r in runs), runs[0].output)


def peer(*arguments: Word) -> Run:
    """Run a peer; its time is the one that it prints, without start-up and files."""

    def once() -> Run:
        whole = script("peers.py", *arguments)
        return Run(float(whole.output.split()[-1]), whole.cpu_seconds, whole.megabytes, "")

    return once() if arguments[0] == "place" else typical(once)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def as_good(ours: Scores, theirs: Scores) -> bool:
    return bool(
        (ours["kl"] is None or ours["kl"] <= 1.005 * theirs["kl"])
        and ours["recall"] >= theirs["recall"] - 0.005
        and ours["spearman"] >= theirs["spearman"] - 0.04
    )


class Bench:
    def __init__(self, work: Path) -> None:
        self.work = work

    def input(self, name: str, suffix: str = ".npy") -> Path:
        path = self.work / (name + (".npz" if name.startswith(("documents", "dictionary")) else suffix))
        if not path.exists():
            script("inputs.py", name, path)
        run("cksum", path)  # Otherwise whoever runs first may have to fetch it from the disk.
        return path

    def ours(self, *arguments: Word, path: str = "default") -> Run:
        program, env, flags = (PATHS | OTHER_PATHS)[path]
        return typical(lambda: run(self.work / program, *arguments, "--quiet", *flags, env=env))

    def fits(self, names: list[str]) -> None:
        heading("Input", "tsnekit", "Last release", "openTSNE", "Intel's", "Peak memory (openTSNE's)")
        for name in names:
            case = CASES[name]
            x = self.input(case.source)
            embed: list[Word] = ["embed", x, "--dims", case.dims, "--metric", case.metric, "-o"]
            ours = self.ours(*embed, self.map_of(name, "tsnekit"))
            released = self.ours(*embed, self.map_of(name, "released"), path="released")
            peers = [peer(who, case.dims, case.metric, x, self.map_of(name, who)) for who in case.peers]
            times = [f"{r.seconds:.2f} s ({r.seconds / ours.seconds:.1f}×)" for r in [released, *peers]] + ["", ""]
            memory = f"{ours.megabytes:.0f} MB" + (f" ({peers[0].megabytes:.0f})" if peers else "")
            row(name, f"{ours.seconds:.2f} s", *times[:3], memory)

    def map_of(self, name: str, who: str) -> Path:
        return self.work / f"map-{name}-{who}.npy"

    def qualities(self, names: list[str]) -> None:
        heading("Input", "KL", "Recall", "Spearman", "As good as openTSNE")
        for name in names:
            case = CASES[name]
            if not case.peers:
                continue
            maps = [self.map_of(name, who) for who in ("tsnekit", *case.peers)]
            each = json.loads(script("judge.py", case.metric, self.input(case.source), *maps).output)
            cells = [" / ".join(f"{s[key]:.3f}" for s in each if s[key] is not None) for key in each[0]]
            row(name, *cells, "yes" if as_good(each[0], each[1]) else "NO")

    def command(self, line: str, size: str, path: str) -> Run:
        def file(name: str) -> Path:
            return self.input(size, ".csv") if name == "table" else self.input(size if name == "rows" else name)

        words: list[Word] = [file(word[1:-1]) if word.startswith("{") else word for word in line.split()]
        if words[0] == "embed" and "-o" not in words:
            words += ["-o", "map.npy"]
        return self.ours(*words, path=path)

    def commands(self) -> None:
        heading("Work", "On digits", "On fashion70k, or as said", "Last release")
        small, large = commands.SIZES
        with tempfile.TemporaryDirectory() as folders:

            def time_of(line: str, size: str, path: str = "default") -> float:
                folder = Path(folders, size, path)
                folder.mkdir(parents=True, exist_ok=True)
                with chdir(folder):
                    return self.command(line, size, path).seconds

            for work, line in (commands.RELEASED | commands.NEWER).items():
                has_sizes = set(re.findall(r"{(.*?)}", line)) <= {"rows", "table"}
                cells = [f"{time_of(line, small):.2f} s" if has_sizes else ""]
                ours = time_of(line, large)
                cells += [f"{ours:.2f} s", ""]
                if work in commands.RELEASED:
                    released = time_of(line, large, "released")
                    cells[-1] = f"{released:.2f} s ({released / ours:.1f}×)"
                row(work, *cells)

    def serial(self) -> None:
        """Print the share of a CPU profile that is not in the workers' tasks, leaving out their waiting."""
        profile = self.work / "cpu.out"
        benchmark = "-test.run=-", "-test.bench=Embed$", "-test.benchtime=1x", f"-test.cpuprofile={profile}"
        run(self.work / "embed.test", *benchmark, self.input("fashion700k"))

        def seconds(choice: str) -> float:
            listing = run("go", "tool", "pprof", "-top", "-unit=s", "-nodefraction=0", choice, profile).output
            return float(re.findall(r"accounting for ([\d.]+)s", listing)[0])

        parallel = seconds(r"-focus=Pool\)\.runChunk")
        serial = seconds(r"-ignore=Pool\)\.(work|help|await)")
        heading("Input", "CPU time", "Serial share")
        row("fashion700k", f"{parallel + serial:.1f} s", f"{serial / (parallel + serial):.1%}")

    def workers(self) -> None:
        heading("Input", "CPU time", "With 64 workers", "Peak memory", "With 64 workers")
        for name in ("fashion70k", "fashion70k-3d", "fashion700k"):
            case = CASES[name]
            embed: list[Word] = ["embed", self.input(case.source), "--dims", case.dims, "-o", os.devnull]
            few, many = self.ours(*embed), self.ours(*embed, path="64 workers")
            cpu = [f"{few.cpu_seconds:.1f} s", f"{many.cpu_seconds / few.cpu_seconds:.2f}×"]
            row(name, *cpu, f"{few.megabytes:.0f} MB", f"{many.megabytes / few.megabytes:.2f}×")

    def largest(self) -> None:
        heading("Input", "tsnekit", "Peak memory")
        ours = self.ours("embed", self.input("fashion5m"), "-o", self.map_of("fashion5m", "tsnekit"))
        row("fashion5m", f"{ours.seconds:.0f} s", f"{ours.megabytes:.0f} MB")

    def paths(self) -> None:
        heading("Input", *PATHS, "Same bytes")
        for name in ("digits", "fashion10k", "fashion70k"):
            out, times, maps = self.work / "map-tsnekit.npy", [], set()
            for path in PATHS:
                times.append(f"{self.ours('embed', self.input(name), '-o', out, path=path).seconds:.2f} s")
                maps.add(out.read_bytes())
            row(name, *times, "yes" if len(maps) == 1 else "NO")

    def placing(self) -> None:
        known, new = self.input("fashion-known"), self.input("fashion-new")
        fitted, places, model = (self.work / name for name in ("map-known.npy", "map-new.npy", "known.tsne"))

        def report(who: str, result: Run) -> None:
            accuracy = float(script("judge.py", "--placed", known, new, fitted, places).output)
            row(who, f"{result.seconds:.2f} s", f"{accuracy:.3f}")

        heading("Placing 10,000 rows on 60,000", "Time", "Label accuracy")
        run(self.work / "tsnekit", "embed", known, "-o", fitted, "--model", model, "--quiet")
        report("tsnekit", self.ours("transform", model, new, "-o", places))
        report("openTSNE", peer("place", known, new, fitted, places))


def main() -> None:
    everything = [*CASES, "paths", "workers", "serial", "placing", "commands", "fashion5m"]
    parser = argparse.ArgumentParser(prog="bench/run.sh", usage="%(prog)s [PART ...]")
    parser.add_argument("work", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("parts", nargs="*", choices=everything, metavar="PART", help=", ".join(everything))
    arguments = parser.parse_args()
    bench, parts = Bench(arguments.work), arguments.parts or everything
    if cases := [part for part in parts if part in CASES]:
        bench.fits(cases)
        bench.qualities(cases)
    if "paths" in parts:
        bench.paths()
    if "workers" in parts:
        bench.workers()
    if "serial" in parts:
        bench.serial()
    if "placing" in parts:
        bench.placing()
    if "commands" in parts:
        bench.commands()
    if "fashion5m" in parts:
        bench.largest()


if __name__ == "__main__":
    main()
