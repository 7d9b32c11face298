"""Killing the bot at seeded moments of whole episodes, and finding what was lost."""

import asyncio
import itertools
import json
import random
import re
from collections import Counter

from bot.host import notices
from tests.standin.audit import Audit
from tests.standin.episodes import SHORT, played_out
from tests.standin.people import Crowd
from tests.standin.process import SERVE, BotProcess
from tests.standin.server import StandIn
from tests.support.model_server import PLAIN_PLAY, ModelServer, prompt_of

EARLY_SHARE = 0.15
"""Of kills, those that come while the bot is still starting."""
LONG_DOWNTIME_EVERY = 25
_PLENTY = dict.fromkeys(("member_daily_usd", "guild_daily_usd", "daily_usd"), 100_000)
_PURCHASE = re.compile(r"Purchase (\d+)\.")


class Purchases:
    """A model that numbers its replies, so that each can be found in the souls' logs."""

    def __init__(self):
        self.prompts = {}
        self._numbers = itertools.count()
        self._committed = set()

    def __call__(self, body):
        number = next(self._numbers)
        self.prompts[number] = prompt_of(body)
        # With no notes, a decision that is asked for again has the same prompt.
        return PLAIN_PLAY | {"thinking": f"Purchase {number}.", "notebook": ""}

    def take_stock(self, bot):
        """The purchases that are committed now."""
        logs = bot.rows("SELECT log FROM soul_logs")
        logged = {int(number) for (log,) in logs for number in _PURCHASE.findall(log)}
        self._committed |= logged
        return logged

    def violations(self, bot):
        logged = self.take_stock(bot)
        found = [f"purchase {each} was committed, then lost" for each in self._committed - logged]
        latest = {prompt: number for number, prompt in sorted(self.prompts.items())}
        for number in sorted(self._committed):
            if (again := latest[self.prompts[number]]) != number:
                found.append(f"purchase {number} was committed, and bought again as {again}")
        decisions = Counter(
            (episode, json.loads(audience)[0], json.loads(data)["step"])
            for episode, audience, data in bot.rows(
                "SELECT episode, audience, data FROM journal WHERE kind = ?", notices.ACTION
            )
        )
        for decision in bot.rows("SELECT episode, seat, step FROM soul_logs"):
            if decisions[decision] != 1:
                found.append(f"the decision {decision} was taken {decisions[decision]} times")
        return found if logged else ["no model decided anything, so nothing was shown"]


class KillRun:
    """After `run`, `violations` says what went wrong."""

    def __init__(self, *, kills, lakes, variant, seed=0, beat=0.1, uptime=4, downtime=0):
        self.kills, self.lakes, self.variant, self.seed = kills, lakes, variant, seed
        self.beat, self.uptime, self.downtime = beat, uptime, downtime
        self.purchases, self.discord = Purchases(), StandIn()
        self.killed = self.killed_in_mid_game = 0
        self._unfinished = []

    async def run(self, folder, command=SERVE, report=lambda: None):
        settings = {"llm_model": "numbered", "beat_seconds": self.beat, **_PLENTY}
        with ModelServer(self.purchases, delay=0.1) as models:
            async with self.discord as discord:
                self.bot = BotProcess(
                    discord,
                    folder,
                    model_url=models.url,
                    variants=SHORT,
                    command=command,
                    **settings,
                )
                async with self.bot, Crowd(discord) as crowd:
                    self.parties = crowd.parties
                    for _ in range(self.lakes):
                        crowd.spawn(self._keep_a_lake(crowd))
                    await self._kill_again_and_again(report)
                    try:
                        await played_out(self.bot, self.parties, 600)
                    except TimeoutError:
                        self._unfinished = ["some lakes were never played out"]
        return self

    def violations(self):
        started = [party for party in self.parties if party.started.is_set()]
        audits = (Audit(self.bot, party).violations() for party in started)
        return [*self._unfinished, *itertools.chain(*audits), *self.purchases.violations(self.bot)]

    async def _keep_a_lake(self, crowd):
        while self.killed < self.kills:
            # A guild for each, so that no two channels have one name.
            guild = self.discord.add_guild()
            party = crowd.party(guild, variant=self.variant, think=(0, 0.5), seed=self.seed)
            await party.ended.wait()

    async def _kill_again_and_again(self, report):
        lots, bot = random.Random(self.seed), self.bot
        while self.killed < self.kills:
            if lots.random() >= EARLY_SHARE:
                await bot.connected()
            await asyncio.sleep(lots.uniform(0, self.uptime))
            bot.require_running()
            await bot.kill()
            self.killed += 1
            self.killed_in_mid_game += bool(bot.rows("SELECT 1 FROM snapshots"))
            self.purchases.take_stock(bot)
            report()
            if self.killed % LONG_DOWNTIME_EVERY == 3:
                await asyncio.sleep(self.downtime)
            await bot.launch()
