"""The operator's money: daily caps, and an allowance for each model seat."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from bot.host.clock import DAY, Clock
from bot.store import spending
from bot.store.database import Database
from bot.store.spending import Account, Commitment
from souls.budget import Call

TOP_UP_SHARE = 0.25
"""A seat that outspends its estimate is given this much more of it at a time, while caps allow."""


@dataclass(frozen=True, slots=True)
class Caps:
    """Dollars a day, from midnight UTC."""

    member: float
    guild: float
    installation: float


@dataclass(slots=True)
class Purse:
    """What the caps leave today, less whatever is being set aside."""

    caps: Caps
    commitments: list[Commitment]
    reserved: dict[Account, float] = field(default_factory=dict)

    def room(self, guild: str, owner: str | None) -> tuple[float, str]:
        """The dollars that are left under the tightest cap, and that cap's name."""
        in_guild = [each for each in self.commitments if each.guild == guild]
        owned = [each for each in in_guild if each.owner == owner]
        limits = [
            (self.caps.installation, self.commitments, "the bot's"),
            (self.caps.guild, in_guild, "this server's"),
            *([(self.caps.member, owned, "its owner's")] if owner else []),
        ]
        return min(
            (cap - sum(each.dollars for each in counted), f"{whose} daily limit of ${cap:.2f}")
            for cap, counted, whose in limits
        )

    def reserve(self, account: Account, dollars: float) -> None:
        self.reserved[account] = dollars
        self.commitments.append(Commitment(account.guild, account.owner, dollars))


class Treasury:
    def __init__(self, db: Database, clock: Clock, caps: Caps) -> None:
        self._db = db
        self._clock = clock
        self._caps = caps
        self._lock = asyncio.Lock()

    async def glance(self) -> Purse:
        """The purse as it stands, to reckon with. Nothing that is reserved in it is stored."""
        midnight = self._clock.now() // DAY * DAY
        return Purse(self._caps, await spending.commitments(self._db, midnight))

    @asynccontextmanager
    async def purse(self) -> AsyncIterator[Purse]:
        """The purse, to oneself. What is reserved in it is stored, unless the block raises."""
        async with self._lock:
            purse = await self.glance()
            yield purse
            if purse.reserved:
                await self._db.commit(spending.reserve(purse.reserved))

    async def release(self, episode: str) -> None:
        await self._db.commit(spending.release(episode))

    async def allows_call(self, account: Account, estimate: float) -> bool:
        if await spending.unspent(self._db, account) > 0:
            return True
        async with self.purse() as purse:
            room, _ = purse.room(account.guild, account.owner)
            if room > 0:
                purse.reserve(account, min(room, estimate * TOP_UP_SHARE))
            return room > 0

    async def record(self, account: Account, call: Call) -> None:
        await self._db.commit(*spending.charge(account, call, self._clock.now()))


@dataclass(frozen=True, slots=True)
class Allowance:
    """One seat's `souls.budget.Budget`."""

    treasury: Treasury
    account: Account
    estimate: float

    async def allows_call(self) -> bool:
        return await self.treasury.allows_call(self.account, self.estimate)

    async def record(self, call: Call) -> None:
        await self.treasury.record(self.account, call)
