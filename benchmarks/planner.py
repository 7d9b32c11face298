"""The planner's answer and time on the reference lake, and on the largest that a replay may hold.

python benchmarks/planner.py
"""

from statistics import median
from timeit import repeat

from engine.overfished.lake import Lake
from engine.overfished.planner import GRID_POINTS, optimum

REFERENCE = Lake(1000, 0.54, 350, 750, 24)
LARGEST = Lake(1_000_000, 0.54, 350_000, 750_000, 60_000)


def measure(name: str, lake: Lake, seats: int, turns: int, grid: int = GRID_POINTS) -> str:
    seconds = median(repeat(lambda: optimum(lake, seats, turns, grid), number=1, repeat=5))
    best = optimum(lake, seats, turns, grid)
    return f"{name:<10}{turns:>5} turns {grid:>7,} stocks {best:>16,.4f} {seconds * 1000:>7.0f} ms"


if __name__ == "__main__":
    print(measure("reference", REFERENCE, 8, 35))
    print(measure("reference", REFERENCE, 8, 35, grid=100_001))
    print(measure("largest", LARGEST, 16, 1000))
