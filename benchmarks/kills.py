"""`kill -9` at seeded moments of whole episodes, with people and model souls at each table.

python benchmarks/kills.py [--kills 100] [--seed 0]

It exits with 1 if a confirmed move is lost, a turn or speech is missing or posted twice, a
committed model decision is bought again, or somebody is charged a miss.
"""

import argparse
import asyncio
import sys
import tempfile

from tests.standin.kills import KillRun


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--kills", type=int, default=100)
    add("--lakes", type=int, default=4, help="at once; each is replaced when it ends")
    add("--variant", default="quick-lake", choices=("quick-lake", "short-lake"))
    add("--seed", type=int, default=0)
    add("--beat", type=float, default=0.1)
    add("--uptime", type=float, default=4, help="most seconds from being ready to a kill")
    add("--downtime", type=float, default=100, help="seconds that it stays down after 1 kill in 25")
    add("--folder", help="an empty one, in which to keep the bot's data and log")
    options = vars(parser.parse_args())
    kept, run = options.pop("folder"), KillRun(**options)

    def report():
        print(f"Kill {run.killed}, with {len(run.parties)} lakes so far", file=sys.stderr)

    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run.run(kept or folder, report=report))
        violations, committed = run.violations(), run.purchases.take_stock(run.bot)
        ((lobbies,),) = run.bot.rows("SELECT count(*) FROM episodes WHERE status = 'lobby'")
    posted = [each for place in run.discord.channels.values() for each in place.messages.values()]
    confirmed = sum(len(party.confirmed) for party in run.parties)
    print(
        f"{run.killed} kills ({run.killed_in_mid_game} in mid-game), {len(run.parties)} episodes, "
        f"{confirmed} confirmed moves, {len(posted)} posts\n"
        f"{len(committed)} model decisions committed, and "
        f"{len(run.purchases.prompts) - len(committed)} lost to a kill before their commit\n"
        f"{lobbies} lobbies left behind by a kill during /lake open"
    )
    print(*violations, f"{len(violations)} violations", sep="\n")
    sys.exit(bool(violations))


if __name__ == "__main__":
    main()
