"""Many lakes at once in one `overfished serve`, against the stand-in for Discord.

python -m benchmarks.load --lakes 200 --limits enforced
python -m benchmarks.load --lakes 1000 --limits lifted --restart
python -m benchmarks.load --lakes 1000 --limits lifted --waves 10 --ramp 60 --beat 0.2

Each lake has eight seats: two people, and the house's scripts. It exits with 1 if a target is
missed. tests/standin/stopwatch.py says how lag is timed.
"""

import argparse
import asyncio
import gc
import math
import random
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import asynccontextmanager, suppress
from statistics import fmean

import psutil

from tests.standin import bare_bot
from tests.standin.episodes import SHORT, played_out, quiet
from tests.standin.people import Crowd, is_receipt
from tests.standin.process import BotProcess, until
from tests.standin.server import StandIn
from tests.standin.stopwatch import Stopwatch
from tests.standin.world import OTHER_TOKEN

BARE_CLICKS_A_SECOND = 4
DRAIN_SECONDS = 5
PROBES_AT_ONCE = 50
LONGEST_WAIT_SECONDS = 1800
GROWTH = 0.05
LAG_SECONDS, ACK_SECONDS, TIMES_BARE, MEGABYTES, RESTART_SECONDS = 2, 0.25, 3, 500, 15


def percentile(values, share):
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else math.nan


def spread(values, scale=1, digits=2):
    figures = (percentile(values, share) * scale for share in (0.5, 0.99, 1))
    return f"{len(values):8}" + "".join(f"{figure:9.{digits}f}" for figure in figures)


def growth(weights):
    """From one half of the settled waves to the other. A single wave swings by 5%."""
    settled = weights[len(weights) // 5 :]
    half = len(settled) // 2
    return fmean(settled[half:]) / fmean(settled[: half or 1]) - 1


def usage(pid):
    """Megabytes and CPU seconds of a process and its children."""
    family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    megabytes = sum(each.memory_info().rss for each in family) / 1e6
    return megabytes, sum(sum(each.cpu_times()[:2]) for each in family)


@asynccontextmanager
async def bare_bot_in(discord, guild):
    arguments = ("-P", bare_bot.__file__, discord.api, discord.ws, OTHER_TOKEN)
    process = await asyncio.create_subprocess_exec(sys.executable, *arguments, env={})
    try:
        await until(lambda: discord.gateway.reaches(guild))
        yield
    finally:
        process.kill()
        await process.wait()


class Run:
    def __init__(self, options, discord, bot, crowd, guilds, bare_guild):
        self.options, self.discord, self.bot, self.crowd = options, discord, bot, crowd
        self.guilds, self.bare_guild = guilds, bare_guild
        self.targets, self.acks, self.peak = {}, defaultdict(list), 0
        self.last_clicked = None
        discord.interactions.watchers.append(self._note)
        crowd.spawn(self._click_the_bare_bot())
        self._weighing = crowd.spawn(self._weigh())

    async def steady(self):
        options, stopwatch = self.options, Stopwatch(self.discord, self.bot)
        began = time.time()
        for number in range(options.lakes):
            self.crowd.spawn(self._keep_a_lake(number))
        await asyncio.sleep(options.ramp)
        ramped, (_, spent), own = time.time(), usage(self.bot.process.pid), time.process_time()
        await asyncio.sleep(options.duration)
        ended, (megabytes, cpu) = time.time(), usage(self.bot.process.pid)
        own, self.peak = time.process_time() - own, max(self.peak, megabytes)
        playing = len(self._playing())
        over = sum(party.ended.is_set() for party in self.crowd.parties)
        print(f"Lakes: {playing} playing at the end, and {over} played out")
        await asyncio.sleep(DRAIN_SECONDS)
        drained = time.time()
        ratio = self.report_acks()
        self.targets[f"median within {TIMES_BARE} times the bare bot's"] = ratio <= TIMES_BARE
        self._weighing.cancel()
        if options.restart:
            await self.restart()
        # Reading the stopwatch holds up the stand-in, and its people would miss deadlines.
        await self.bot.kill()
        self._report_lags(stopwatch.lags(drained), ramped, ended)
        late = [wait - options.beat for at, wait in stopwatch.closings() if ramped <= at <= ended]
        print(f"{'turns closed late':18}{spread(late)}")
        self._report_requests(began, ramped, ended)
        print(
            f"\nBot: {megabytes:.0f} MB at the end, {self.peak:.0f} MB at most, "
            f"{(cpu - spent) / (ended - ramped):.0%} of a core after the ramp "
            f"(the stand-in: {own / (ended - ramped):.0%})"
        )
        self.targets[f"memory under {MEGABYTES} MB"] = self.peak < MEGABYTES

    async def waves(self):
        print(f"Before: {usage(self.bot.process.pid)[0]:.0f} MB")
        weights = []
        for wave in range(1, self.options.waves + 1):
            began, lakes = time.time(), range(self.options.lakes)
            playing = asyncio.gather(*(self._play_once(number) for number in lakes))
            await asyncio.wait_for(playing, LONGEST_WAIT_SECONDS)
            await played_out(self.bot, self.crowd.parties, LONGEST_WAIT_SECONDS)
            await quiet(self.discord, 1)
            megabytes = usage(self.bot.process.pid)[0]
            self.peak = max(self.peak, megabytes)
            weights.append(megabytes)
            print(f"Wave {wave:2}: {megabytes:.1f} MB after {time.time() - began:.0f} s")
        self.report_acks()
        print(f"\nBot: {self.peak:.0f} MB at most")
        print(f"Once the caches are full, it grows {growth(weights):.1%}")
        self.targets[f"memory grows under {GROWTH:.0%}"] = growth(weights) < GROWTH
        self.targets[f"memory under {MEGABYTES} MB"] = self.peak < MEGABYTES

    async def restart(self):
        """After a kill, somebody at each table gives a standing order, which is never untimely."""
        room, times = asyncio.Semaphore(PROBES_AT_ONCE), []

        async def move(party):
            while not party.ended.is_set():
                async with room:
                    await until(lambda: self.discord.gateway.reaches(party.guild), None)
                    done = await self.discord.interactions.command(
                        party.users[0], party.channel, "fish", effort=40, keep=True
                    )
                if is_receipt(done):
                    times.append(time.time() - began)
                    return
                await asyncio.sleep(0.2)

        await self.bot.kill()
        tables, began = self._playing(), time.time()
        await self.bot.launch()
        moving, finished = asyncio.gather(*map(move, tables)), False
        await self.bot.connected()
        connected = time.time() - began
        with suppress(TimeoutError):
            await asyncio.wait_for(moving, 10 * RESTART_SECONDS)
            finished = True
        first, last = min(times, default=math.nan), max(times, default=math.nan)
        print(
            f"\nRestart: ready after {connected:.1f} s; {len(times)} of {len(tables)} tables "
            f"took a move, the first after {first:.1f} s and the last after {last:.1f} s"
        )
        self.targets[f"moves within {RESTART_SECONDS} s"] = finished and last <= RESTART_SECONDS

    def report_acks(self):
        """Returns the median over the bare bot's."""
        print(f"\n{'Acknowledged, ms':18}   count   median      p99      max   missed")
        # One that was missed counts as never.
        ours, bare = ([each or math.inf for each in self.acks[name]] for name in ("ours", "bare"))
        for name, times in (("overfished", ours), ("bare discord.py", bare)):
            print(f"{name:18}{spread(times, 1000, 1)}{times.count(math.inf):9}")
        ratio = percentile(ours, 0.5) / percentile(bare, 0.5)
        print(f"The median is {ratio:.1f} times the bare bot's")
        self.targets |= {
            "no interaction missed": math.inf not in ours,
            f"99% acknowledged in {ACK_SECONDS} s": percentile(ours, 0.99) <= ACK_SECONDS,
        }
        return ratio

    def _report_lags(self, lags, ramped, ended):
        rows = {"posts in the ramp": [], "posts after it": []}
        for lag in sorted(lags, key=lambda lag: (lag.is_edit, lag.kind)):
            if ramped <= lag.happened_at <= ended:
                rows.setdefault(f"{'edit:' if lag.is_edit else ' '} {lag.kind}", []).append(lag)
            if not lag.is_edit and lag.happened_at <= ended:
                rows["posts after it" if lag.happened_at >= ramped else "posts in the ramp"] += [
                    lag
                ]
        print(f"\n{'Lag, s':18}   count   median      p99      max  in {LAG_SECONDS} s  not yet")
        for name, row in rows.items():
            seconds = [lag.seconds for lag in row]
            timely = sum(each <= LAG_SECONDS for each in seconds) / max(len(row), 1)
            print(f"{name:18}{spread(seconds)}{timely:8.1%}{sum(not e.arrived for e in row):9}")
        slow = percentile([lag.seconds for lag in rows["posts after it"]], 0.99)
        self.targets[f"99% of posts within {LAG_SECONDS} s"] = slow <= LAG_SECONDS

    def _report_requests(self, began, ramped, ended):
        discord = self.discord
        print("\nRequests a second, besides those for interactions")
        for name, start, end in (("in the ramp", began, ramped), ("after it", ramped, ended)):
            counts = [discord.seconds[second] for second in range(int(start), int(end))] or [0]
            print(f"  {name}: {sum(counts) / len(counts):.1f} on average, {max(counts)} at most")
        for route, count in discord.routes.most_common(8):
            print(f"{count:8} {route}")
        print(f"429s: {dict(discord.limited) or 0}; other refusals: {dict(discord.rejected) or 0}")

    def _playing(self):
        parties = self.crowd.parties
        return [each for each in parties if each.started.is_set() and not each.ended.is_set()]

    async def _play(self, number):
        options = self.options
        variant = "one-council" if options.short or options.waves else "quick-lake"
        guild = self.guilds[number % len(self.guilds)]
        party = self.crowd.party(guild, variant=variant, think=options.think, seed=options.seed)
        await party.ended.wait()

    async def _keep_a_lake(self, number):
        await asyncio.sleep(number / self.options.lakes * self.options.ramp)
        while True:
            await self._play(number)

    async def _play_once(self, number):
        await asyncio.sleep(number / self.options.lakes * self.options.ramp)
        await self._play(number)

    def _note(self, interaction):
        is_bare = interaction.channel.guild is self.bare_guild
        self.acks["bare" if is_bare else "ours"].append(interaction.seconds)
        if not is_bare:
            self.last_clicked = interaction.message or self.last_clicked

    async def _click_the_bare_bot(self):
        """With the same messages under its buttons, so that it has as much to read."""
        lots, channel = random.Random(self.options.seed), self.bare_guild.general
        while True:
            await asyncio.sleep(lots.expovariate(BARE_CLICKS_A_SECOND))
            self.crowd.spawn(self.discord.interactions.click("1", channel, self.last_clicked, "a"))

    async def _weigh(self):
        while True:
            self.bot.require_running()
            self.peak = max(self.peak, usage(self.bot.process.pid)[0])
            await asyncio.sleep(2)


async def measure(options, folder):
    settings = {"beat_seconds": options.beat} | dict(each.split("=", 1) for each in options.set)
    async with StandIn(limits=options.limits == "enforced") as discord:
        guilds = [
            discord.add_guild() for _ in range(math.ceil(options.lakes / options.lakes_a_guild))
        ]
        bare_guild = discord.add_guild(OTHER_TOKEN)
        async with (
            bare_bot_in(discord, bare_guild),
            BotProcess(discord, folder, variants=SHORT, **settings) as bot,
            Crowd(discord, patience=LONGEST_WAIT_SECONDS) as crowd,
        ):
            print(f"{options.lakes} lakes, limits {options.limits}, process {bot.process.pid}")
            run = Run(options, discord, bot, crowd, guilds, bare_guild)
            await (run.waves() if options.waves else run.steady())
            misses = bot.rows("SELECT count(*) FROM journal WHERE kind = 'table.missed'")[0][0]
    lines = (line.split(maxsplit=3) for line in bot.log.splitlines())
    logged = Counter(each[2] for each in lines if each[2:3] in (["WARNING"], ["ERROR"]))
    print(f"\nDeadlines missed by people: {misses}. In the bot's log: {dict(logged) or 'nothing'}")
    for target, met in run.targets.items():
        print(f"{'met   ' if met else 'MISSED'} {target}")
    return all(run.targets.values())


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--lakes", type=int, default=100)
    add("--lakes-a-guild", type=int, default=10, help="all opened from one channel")
    add("--limits", choices=("enforced", "lifted"), default="enforced")
    add("--ramp", type=float, default=300, help="seconds over which the lakes are opened")
    add("--duration", type=float, default=300, help="seconds of measuring after the ramp")
    add("--short", action="store_true", help="episodes of one council and two turns")
    add("--think", type=float, nargs=2, default=(10, 30), help="seconds that people take")
    add("--beat", type=float, default=2.5)
    add("--seed", type=int, default=0)
    add("--set", action="append", default=[], metavar="FIELD=VALUE", help="a setting of the bot")
    add("--folder", help="an empty one, in which to keep the bot's data and log")
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument("--restart", action="store_true", help="then kill it, and time its return")
    modes.add_argument("--waves", type=int, default=0, help="weigh it after waves of short lakes")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    # A full collection in the stand-in would be charged to the bots.
    gc.set_threshold(700, 10, 10**9)
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if asyncio.run(measure(options, options.folder or folder)) else 1)


if __name__ == "__main__":
    main()
