"""The whole program, as a process: its start, and its growth in time and memory. Needs Linux."""

import argparse
import itertools
import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

PROGRAM = "target/release/gridhop"


def measure(*command: str | Path, output: str = os.devnull) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    began = time.perf_counter()
    redirect = [(os.POSIX_SPAWN_OPEN, 1, output, os.O_WRONLY, 0)]
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=redirect), 0)
    assert status == 0, command
    return time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e6


def judges(folder: Path) -> None:
    (folder / "idle.rs").write_text("fn main() {}")
    subprocess.run(["rustc", "-O", "idle.rs"], cwd=folder, check=True)
    for problem in ("teleport3", "eighty-six"):
        subprocess.run(
            [PROGRAM, "generate", problem, "--count", "80", "--out", folder], check=True, capture_output=True
        )
        slowest = max(
            folder.glob("*.in"),
            key=lambda case: min(measure(PROGRAM, "judge", problem, case) for _ in range(9)),
        )
        pairs = [
            (measure(PROGRAM, "judge", problem, slowest)[0], measure(folder / "idle")[0]) for _ in range(300)
        ]
        ours, idle = map(statistics.median, zip(*pairs, strict=True))
        print(f"{problem}: {1000 * ours:.2f} ms, {ours / idle:.2f} times a program that does nothing")


def links(folder: Path) -> None:
    subprocess.run(["cargo", "bench", "-q", "-p", "gridhop-bench", "--", "write", folder], check=True)
    for shape in ("uniform", "local", "clusters", "chain", "fronts", "stacked", "tiny"):
        for moves in ("orthogonal", "straight"):
            figures = []
            for file in (folder / f"{shape}-{count}.csv" for count in (10**4, 10**5, 10**6)):
                start, goal = file.with_suffix(".query").read_text().split()
                flags = f"route --json --moves {moves} --from {start} --to {goal} --teleports".split()
                figures.append(min(measure(PROGRAM, *flags, file) for _ in range(2)))
            growth = figures[2][0] / figures[1][0]
            times = " | ".join(f"{seconds:.2f} s" for seconds, _ in figures)
            print(
                f"| {shape}, {moves} | {times} | {growth:.1f} | {figures[2][1]:.0f} MB |",
                flush=True,
            )


def reading(folder: Path) -> None:
    """With EARLIER set to another build of the program, that reads the CSV too, in turns with this one."""
    rng, earlier = random.Random(1), os.environ.get("EARLIER")
    for flag, ends in (("--nearest", [""]), ("--teleports", ["1", "2"])):
        roles = [axis + end for end in ends for axis in "xy"]
        goal = ["--to", "9,9"] if flag == "--teleports" else []
        question = ["route", "--moves", "straight", "--from", "0,0", *goal, flag]
        choices = [f"--column={role}=at{role[1:]}.{role[0]}" for role in roles]
        commands: dict[str, list[str | Path]] = {}
        for count in (10**5, 10**6):
            rows = [(f"gem {row}", [rng.randrange(10**7) / 10 for _ in roles]) for row in range(count)]
            table, nested = folder / f"{count}.csv", folder / f"{count}.json"
            lines = (",".join([name, *map(str, numbers)]) for name, numbers in rows)
            table.write_text("\n".join([",".join(["name", *roles]), *lines]))
            markers = [
                {"name": name}
                | {f"at{end}": {"x": at[2 * n], "y": at[2 * n + 1]} for n, end in enumerate(ends)}
                for name, at in rows
            ]
            nested.write_text(json.dumps({"markers": {"gems": markers}}))
            commands[f"CSV {count}"] = [PROGRAM, *question, table]
            commands[f"JSON {count}"] = [PROGRAM, *question, nested, *choices]
        if earlier:
            commands["earlier"] = [earlier, *question, table]
        rounds = [{name: measure(*command)[0] for name, command in commands.items()} for _ in range(9)]
        pairs = [
            ("JSON 1000000", "CSV 1000000"),
            *((f"{form} 1000000", f"{form} 100000") for form in ("CSV", "JSON")),
        ]
        print(
            flag, *(f"{name}: {min(times[name] for times in rounds):.3f} s" for name in commands), sep=" | "
        )
        for over, under in pairs + [("CSV 1000000", "earlier")] * bool(earlier):
            print(f"  {over} over {under}: {statistics.median(t[over] / t[under] for t in rounds):.2f}")


def maps(folder: Path) -> None:
    """Under a cap of 4 GB. Linux counts this script's own size as the least that a child can have."""
    rng, file = random.Random(1), folder / "map.txt"
    a_tenth_is_trees = b"T" * 26 + b"." * 230
    for side, goal in ((3000, "20,0"), (16384, "16383,16383")):
        with file.open("wb") as rows:
            for row in range(side):
                is_rim = row in (0, side - 1)
                rows.write(
                    (b"." * side if is_rim else rng.randbytes(side).translate(a_tenth_is_trees)) + b"\n"
                )
        for moves, tree in itertools.product(("orthogonal", "octile"), ("wall", "3")):
            flags = f"route --moves {moves} --cell T={tree} --from 0,0 --to {goal} --map".split()
            capped = ["/bin/sh", "-c", 'ulimit -v 3906250 && exec "$@"', "sh"]
            seconds, megabytes = measure(*capped, PROGRAM, *flags, file)
            figures = f"{seconds:.2f} s, {megabytes:.0f} MB, {megabytes * 1e6 / side**2:.1f} bytes a cell"
            print(f"{side} x {side} to {goal}, {moves}, T={tree}: {figures}", flush=True)


def layers(folder: Path) -> None:
    """A tower whose floors are open, or have a map with costs each, and are joined by stairs."""
    (folder / "floor.txt").write_text("..~.\n.#..\n")
    rows: dict[str, list[list[str]]] = {}
    for count in (1000, 10_000):
        stairs, places, maps = (folder / f"{count}{end}" for end in ("-stairs.csv", "-places.csv", ".toml"))
        stairs.write_text(
            "x1,y1,x2,y2,layer1,layer2\n" + "".join(f"3,1,0,0,f{n},f{n + 1}\n" for n in range(count - 1))
        )
        places.write_text("x,y,layer\n" + "".join(f"2,1,f{n}\n" for n in range(count)))
        files, origins = ([f"f{n}={value}" for n in range(count)] for value in ("floor.txt", "0,0"))
        maps.write_text(f"cell = '~=3'\nmap = {files}\nmap-origin = {origins}")
        route, reach = f"route --to 2,1@f{count - 1}", "reach --within 1e9"
        questions = {
            "route": route,
            "route on maps": f"{route} --world {maps}",
            "range of targets": f"{reach} --targets {places}",
            "range on maps": f"{reach} --world {maps}",
        }
        for (name, question), form in itertools.product(questions.items(), ("--svg", "--html")):
            command = f"{question} --from 0,0@f0 --teleports {stairs} {form} -"
            rows.setdefault(f"{name}, {form}", []).append(command.split())
    for name, commands in rows.items():
        rounds = [[measure(PROGRAM, *command)[0] for command in commands] for _ in range(5)]
        few, many = map(min, zip(*rounds, strict=True))
        print(f"| {name} | {few:.3f} s | {many:.3f} s | {many / few:.1f} |", flush=True)


def matrix(folder: Path) -> None:
    """20,000 x 20,000 costs among 1,000 links, which are whole numbers and then fractions."""
    rng, points, links = random.Random(1), folder / "points.csv", folder / "links.csv"
    for file, header, count in ((points, "x,y", 20_000), (links, "x1,y1,x2,y2", 1000)):
        rows = (",".join(str(rng.randrange(10**6)) for _ in header.split(",")) for _ in range(count))
        file.write_text("\n".join([header, *rows]))
    for moves in ("orthogonal", "straight"):
        flags = f"matrix --threads 1 --moves {moves} --origins {points} --teleports {links}"
        seconds, megabytes = measure(PROGRAM, *flags.split())
        print(f"20,000 x 20,000, {moves}: {seconds:.1f} s, {megabytes:.0f} MB", flush=True)


def main() -> None:
    every = judges, layers, links, maps, matrix, reading
    benchmarks = {benchmark.__name__: benchmark for benchmark in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", choices=benchmarks)
    benchmark = benchmarks[parser.parse_args().benchmark]
    subprocess.run(["cargo", "build", "-q", "--release"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        benchmark(Path(folder))


if __name__ == "__main__":
    main()
