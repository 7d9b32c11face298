"""The speed and memory of `overfished tournament`, as a user runs it.

python benchmarks/tournament.py speed [EPISODES]
python benchmarks/tournament.py scaling
python benchmarks/tournament.py memory

Times are from the start of the command to its end. Memory is the peak of all its processes.
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

COMMAND = Path(sys.executable).with_name("overfished")
SOULS = {
    "meadow": "sustainable reciprocator enforcer random",
    "lake": "steady enforcer greedy",
    "commons": "aggressive conservative adaptive",
    "werewolf": "random deterministic",
    "trials": "steady enforcer greedy",
}
SLOWER = {"lake": 10, "trials": 10, "commons": 2, "werewolf": 2}
"""By how much fewer episodes are played."""


def measure(variant, episodes, jobs):
    """Episodes a second, and megabytes."""
    souls = [word for soul in SOULS[variant].split() for word in ("--soul", soul)]
    with tempfile.TemporaryDirectory() as out:
        line = f"tournament --variant {variant} --seed 1 --episodes {episodes} --jobs {jobs}"
        began, peak = time.perf_counter(), 0
        process = psutil.Popen(
            [COMMAND, *line.split(), *souls, "--out", out], stdout=subprocess.DEVNULL
        )
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children()]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.5)
        seconds = time.perf_counter() - began
        if len(Path(out, "episodes.jsonl").read_bytes().splitlines()) != episodes:
            sys.exit("The tournament did not finish.")
    return episodes / seconds, peak / 1e6


def speed(episodes=10_000):
    for variant in SOULS:
        count = int(episodes) // SLOWER.get(variant, 1)
        one, two = (measure(variant, count, jobs)[0] for jobs in (1, 2))
        print(
            f"{variant:9}{count:7} episodes: {one:4.0f}/s, two cores {two:4.0f}/s, {two / one:.2f}×"
        )


def scaling(episodes=20_000):
    """Two commands side by side share nothing, so they show what the machine can give."""
    for _ in range(3):
        one, two = (measure("meadow", episodes, jobs)[0] for jobs in (1, 2))
        with ThreadPoolExecutor() as pool:
            halves = pool.map(lambda _: measure("meadow", episodes // 2, 1)[0], range(2))
            apart = 2 * min(halves)
        print(f"{one:.0f}/s; two jobs {two / one:.2f}×; two commands {apart / one:.2f}×")


def memory():
    for episodes in (10_000, 100_000):
        rate, megabytes = measure("meadow", episodes, 2)
        print(f"{episodes:7} episodes on two cores: {megabytes:.1f} MB, {rate:.0f}/s")


if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    # Otherwise every process would compile its imports, as only a user's first one does.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    measure("meadow", 1, 1)
    {"speed": speed, "scaling": scaling, "memory": memory}[sys.argv[1]](*sys.argv[2:])
