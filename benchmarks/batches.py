"""What the store and a cluster cost, on the set-over-set walk."""

import shlex
import tempfile
from pathlib import Path

from distributed import LocalCluster

import measuring
from commands import SET_OVER_SET, WALK
from measuring import seconds, show_table


def store_and_cluster() -> None:
    walk = [*shlex.split(WALK), "--threads", 2]
    with tempfile.TemporaryDirectory() as folder:
        stores = (["--store", Path(folder) / f"{number}.db"] for number in range(9))
        pairs = [
            [measuring.enumpoker(*walk, *s).wall for s in ([], next(stores))] for _ in range(3)
        ]
        local, stored = map(min, zip(*pairs, strict=True))

        # Four opponents on one flop, and on a flop with one card to come, which is ten times more.
        longer = [*shlex.split(SET_OVER_SET), "--opponents", 4, "--method", "walk", "--board"]
        sizes = [measuring.enumpoker(*longer, board, *next(stores)) for board in ("Ks9h4h", "Ks9s")]

        long_walk = [*longer, "Ks9s"]
        loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
        with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster:
            remote = measuring.enumpoker(*long_walk, "--cluster", cluster.scheduler_address).wall
    rows = [
        ["The walk of 39 cells, 2 threads", seconds(local)],
        ["The same with `--store`", f"{seconds(stored)} ({stored / local - 1:+.1%})"],
        *[
            [
                f"A {size} four-opponent walk with `--store`",
                f"{seconds(usage.wall)}, {usage.mebibytes} MiB",
            ]
            for size, usage in zip(("short", "long"), sizes, strict=True)
        ],
        [
            "The long one on two one-thread Dask workers",
            f"{seconds(remote)} ({sizes[1].wall / remote:.0%} of the local speed)",
        ],
    ]
    show_table("Store and cluster", ("run", "wall time"), rows)
