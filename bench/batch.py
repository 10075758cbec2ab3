"""10,000 queries from Python, beside the same from Rust and SciPy's Dijkstra, on one thread each."""

import argparse
import json
import subprocess
import tempfile
import timeit
from pathlib import Path

import gridhop
import numpy as np
from scipy.sparse import csgraph
from scipy.spatial.distance import cdist


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("links", type=Path, help="GeoJSON with a LineString for each two-way link")
    parser.add_argument("--cost", type=float, default=10)
    arguments = parser.parse_args()
    lines = [
        feature["geometry"]["coordinates"] for feature in json.loads(arguments.links.read_bytes())["features"]
    ]
    ends = np.array([line[end][:2] for line in lines for end in (0, -1)], dtype=float)
    chosen = np.random.default_rng(1).integers(0, len(ends), (10_000, 2))
    queries = ends[chosen].reshape(-1, 4)

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "queries.csv")
        np.savetxt(file, queries, delimiter=",", header="x1,y1,x2,y2", comments="")
        flags = f"--moves straight --teleport-cost {arguments.cost} --teleports".split()
        command = [
            "cargo",
            "bench",
            "-q",
            "-p",
            "gridhop-bench",
            "--",
            "batch",
            *flags,
            arguments.links,
            "--queries",
            file,
        ]
        rust = float(subprocess.check_output(command))
    world = gridhop.World(moves="straight", teleports=arguments.links, teleport_cost=arguments.cost)
    python = min(timeit.repeat(lambda: world.queries(queries, threads=1), number=1, repeat=3))
    print(f"Rust {rust:.2f} s, Python {python:.2f} s: {python / rust:.2f} times as long")

    # SciPy needs the complete graph, and takes 0 for no arc. It gets a few queries, and the graph for free.
    graph, first = cdist(ends, ends) + 1e-7, np.arange(len(ends))
    graph[first, first ^ 1] = np.minimum(graph[first, first ^ 1], arguments.cost + 1e-7)
    graph, began = csgraph.csgraph_from_dense(graph), timeit.default_timer()
    costs = [csgraph.dijkstra(graph, indices=start)[goal] for start, goal in chosen[:10]]
    scipy = (timeit.default_timer() - began) / len(costs)
    assert np.allclose(costs, world.queries(queries[:10]), atol=1e-3)
    print(f"SciPy {1000 * scipy:.0f} ms a query: gridhop is {scipy / python * len(queries):.0f} times faster")


if __name__ == "__main__":
    main()
