"""The operator's money: daily caps, and an allowance for each model seat."""

import asyncio
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from bot import metrics
from bot.host.clock import DAY, Clock
from bot.store import spending
from bot.store.database import Database, Unwritable
from bot.store.episodes import EpisodeSetup, Occupant
from bot.store.forgetting import FORGOTTEN
from bot.store.spending import OwnerTotal, SeatAccount
from bot.store.tokens import WEB_GUILD
from bot.village.bills import Bills
from bot.village.server_settings import ServerSettings
from engine import Chance
from engine.replay import policy_tag
from souls.llm.budget import Call

TOP_UP_SHARE = 0.25
"""A seat that outspends its estimate is given this much more of it at a time, while caps allow."""


def account_of(
    setup: EpisodeSetup, seat: int, occupant: Occupant, table: Sequence[Occupant]
) -> SeatAccount:
    """House souls are the guild's gift to people. With none seated, they are the opener's cost."""
    # In a server's API rooms, a "person" is only what a member's token says of itself.
    vouched_for = setup.is_posted or setup.guild == WEB_GUILD
    house = None if vouched_for and any(each.is_person for each in table) else setup.opener
    return SeatAccount(setup.id, seat, setup.guild, occupant.user or house)


@dataclass(slots=True)
class RemainingBudget:
    """What the caps leave today, less whatever is being set aside."""

    server_settings: ServerSettings
    alias_of: Callable[[str], str]
    commitments: list[OwnerTotal]
    round_budgets: list[OwnerTotal] = field(default_factory=list)
    reserved: dict[SeatAccount, float] = field(default_factory=dict)

    def left_for(
        self, guild: str, owner: str | None, *, entered: bool = False
    ) -> tuple[float, str]:
        """The dollars that are left under the tightest cap, and that cap's name.

        A soul that is `entered` in a league has first call on the money that is kept for rounds.
        """
        caps, round_budgets = (
            self.server_settings.limits(guild),
            [] if entered else self.round_budgets,
        )
        limits: dict[str, tuple[float, Callable[[OwnerTotal], bool]]] = {
            "the bot's": (caps.daily_usd, lambda each: True),
            "this server's": (caps.guild_daily_usd, lambda each: each.guild == guild),
        }
        if owner:
            theirs = {(guild, owner), (guild, self.alias_of(owner))}
            limits["its owner's"] = (caps.member_daily_usd, lambda e: (e.guild, e.owner) in theirs)
        left = []
        for whose, (cap, counts) in limits.items():
            used = sum(each.dollars for each in self.commitments if counts(each))
            kept = sum(each.dollars for each in round_budgets if counts(each))
            aside = f" (${kept:.2f} is kept for league rounds)" if kept else ""
            left.append((cap - used - kept, f"{whose} daily limit of ${cap:.2f}{aside}"))
        return min(left)

    def reserve(self, account: SeatAccount, dollars: float) -> None:
        self.reserved[account] = dollars
        self.commitments.append(OwnerTotal(account.guild, account.owner, dollars))

    def keep_for_round(self, wanted: OwnerTotal) -> None:
        """Keep money for a round within the caps, so that no guild holds another's money."""
        left, _ = self.left_for(wanted.guild, wanted.owner)
        self.round_budgets.append(wanted._replace(dollars=max(min(wanted.dollars, left), 0)))


class SpendingCaps:
    def __init__(
        self,
        db: Database,
        clock: Clock,
        server_settings: ServerSettings,
        secret: Chance,
        bills: Bills,
    ) -> None:
        self.bills = bills
        self._db = db
        self._clock = clock
        self._server_settings = server_settings
        self._secret = secret
        self._lock = asyncio.Lock()

    @property
    def midnight(self) -> float:
        return self._clock.now() // DAY * DAY

    def alias_of(self, user: str) -> str:
        """Give the alias that keeps a forgotten user's spending today, so that it still counts."""
        return f"{FORGOTTEN}:{policy_tag(self._secret.fork('alias', int(self.midnight)), user)}"

    async def remaining(self, casting: str = "") -> RemainingBudget:
        """Read what is left today. Nothing that is reserved in the answer is stored."""
        midnight = self.midnight
        committed = await spending.commitments(self._db, midnight, self.bills.unbooked)
        budget = RemainingBudget(self._server_settings, self.alias_of, committed)
        for wanted in await spending.round_budgets(self._db, (midnight, midnight + DAY), casting):
            budget.keep_for_round(wanted)
        return budget

    @asynccontextmanager
    async def reserving(self, casting: str = "") -> AsyncIterator[RemainingBudget]:
        """Lock the budget. What is reserved in it is stored, unless the block raises."""
        async with self._lock:
            budget = await self.remaining(casting)
            yield budget
            if budget.reserved:
                await self._db.commit(spending.reserve(budget.reserved))

    async def release(self, episode: str, seat: int | None = None) -> None:
        await self._db.commit(spending.release(episode, seat))

    async def allows_call(self, account: SeatAccount, estimate: float) -> bool:
        """Say whether a seat may make a call, whether or not the database can be written."""
        unbooked = self.bills.unbooked
        if await spending.unspent(self._db, account, unbooked) > 0:
            return True
        # Who pays was settled at the start, though seats may have changed hands since.
        account = await spending.as_reserved(self._db, account)
        if (account.owner or "").startswith(FORGOTTEN):
            # An alias cannot be matched to what its member has spent since.
            return False
        # A top-up would queue behind the seat's own unbooked bill, while the soul's time runs.
        if not any(bill.is_for(account) for bill in unbooked):
            with suppress(Unwritable):
                return await self._top_up(account, estimate * TOP_UP_SHARE)
        left, _ = (await self.remaining()).left_for(account.guild, account.owner)
        return left > 0

    async def _top_up(self, account: SeatAccount, dollars: float) -> bool:
        async with self.reserving() as budget:
            left, _ = budget.left_for(account.guild, account.owner)
            if left > 0:
                budget.reserve(account, min(left, dollars))
            return left > 0

    def record(self, account: SeatAccount, call: Call) -> None:
        metrics.count_call(call)
        self.bills.add(account, call)


@dataclass(frozen=True, slots=True)
class Allowance:
    """One seat's `souls.llm.budget.Budget`."""

    spending_caps: SpendingCaps
    account: SeatAccount
    estimate: float

    async def allows_call(self) -> bool:
        return await self.spending_caps.allows_call(self.account, self.estimate)

    async def record(self, call: Call) -> None:
        self.spending_caps.record(self.account, call)
