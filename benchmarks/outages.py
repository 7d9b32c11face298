"""The same seeded episodes twice: in calm, and with calls failing and the gateway dropping.

python benchmarks/outages.py [--share 0.1] [--drop-seconds 60] [--seed 0]

It exits with 1 if the transcripts differ. They are every message as it finally stands, apart from
ids, times, the lake's name, and the calls in people's boats, which depend on timing.
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from tests.standin.outages import OutageRun, transcript

VARIANTS = [*["quick-lake"] * 6, "short-meadow", "short-commons"]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--share", type=float, default=0.1, help="of calls that fail or are limited")
    add("--drop-seconds", type=float, default=60, help="between drops of the gateway")
    add("--variants", nargs="+", default=VARIANTS, help="one for each lake")
    add("--seed", type=int, default=0)
    add("--beat", type=float, default=0.5)
    add("--think", type=float, nargs=2, default=(0.5, 3), help="seconds that people take")
    add("--folder", help="an empty one, in which to keep the bots' data and logs")
    options = vars(parser.parse_args())
    run, kept = OutageRun(options.pop("share"), options.pop("drop_seconds")), options.pop("folder")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run.run(Path(kept or folder), **options))
    storm, violations = run.storm, run.violations()
    compared = sum(len(lines) for party in run.calm.parties for lines in transcript(party).values())
    faults = storm.discord.faults.dealt
    print(
        f"{len(storm.parties)} episodes, {compared} messages compared\n"
        f"{faults.total()} faults: {dict(sorted(faults.items()))}\n"
        f"{storm.drops} gateway drops, {storm.discord.gateway.resumes} resumes, "
        f"{storm.discord.gateway.identifies.total()} logins\n"
        f"Left over by the storm: {run.strays()}"
    )
    print(*(each[:600] for each in violations), f"{len(violations)} violations", sep="\n")
    sys.exit(bool(violations))


if __name__ == "__main__":
    main()
