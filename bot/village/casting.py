"""From a lobby to a table: house souls in the gaps, money set aside, seats shuffled and named."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.host.host import Host
from bot.host.lobby import Lobby
from bot.host.table import Table
from bot.store.episodes import Heading, Sitter
from bot.store.spending import Account
from bot.store.tokens import WEB_GUILD
from bot.village.treasury import Allowance, Purse, Treasury
from engine import Chance, Refusal
from engine.game import AnyGame
from engine.names import fresh_names, lasting_names
from engine.replay import policy_tag
from souls.cast import find_bundled, house_souls
from souls.client import ModelClient
from souls.file import Soul
from souls.mind import Mind
from souls.models import ModelTable
from souls.scripts import script_for


class _Unaffordable(Refusal):
    def __init__(self, sitter: Sitter, reason: str) -> None:
        super().__init__(reason)
        self.sitter = sitter


class Casting:
    def __init__(
        self, treasury: Treasury, client: ModelClient | None, models: ModelTable, secret: int
    ) -> None:
        self._models = models
        self._treasury = treasury
        self._client = client
        self._secret = Chance(secret)

    def bundled(self, name: str) -> Soul:
        return find_bundled(name, self._models)

    def can_seat(self, soul: Soul) -> bool:
        return soul.is_scripted or self._client is not None

    def minds_for(
        self, heading: Heading, game: AnyGame, sitters: Sequence[Sitter]
    ) -> dict[int, Mind]:
        minds = {}
        for seat, sitter in enumerate(sitters):
            if sitter.soul and sitter.uses_model and self._client:
                account = _account(heading, seat, sitter, sitters)
                allowance = Allowance(
                    self._treasury, account, self._client.estimate(sitter.soul, game)
                )
                minds[seat] = Mind(sitter.soul, game, self._client, allowance)
        return minds

    async def add_soul(self, lobby: Lobby, owner: str, soul: Soul) -> None:
        """Seat a soul at a member's cost, if it could play today."""
        sitter = Sitter(owner, soul)
        if soul.is_scripted:
            script_for(soul, lobby.heading.variant.game_type.name)
        else:
            purse = await self._treasury.glance()
            for seat, each in enumerate((*lobby.sitters, sitter)):
                if each.user == owner:
                    self._reserve(purse, lobby, seat, each)
        await lobby.enter(sitter)

    async def start(self, host: Host, lobby: Lobby) -> Table:
        heading = lobby.heading
        seed = secrets.randbits(128) if heading.practice_seed is None else heading.practice_seed
        chance = Chance(seed).fork("casting")
        try:
            async with lobby.starting():
                await self._treasury.release(heading.id)
                async with self._treasury.purse() as purse:
                    sitters = self._cast(purse, lobby, chance)
                return await host.begin(lobby, seed, sitters, self._names(heading, sitters, chance))
        except _Unaffordable as refusal:
            await lobby.dismiss(refusal.sitter)
            raise Refusal(f"{refusal} It has left the lobby; start again without it.") from None

    def _cast(self, purse: Purse, lobby: Lobby, chance: Chance) -> list[Sitter]:
        heading = lobby.heading
        seated = {each.claim: each for each in lobby.sitters if each.claim is not None}
        unclaimed = [seat for seat in range(heading.seats) if seat not in seated]
        chance.generator("seats").shuffle(unclaimed)
        seated |= zip(
            unclaimed, (each for each in lobby.sitters if each.claim is None), strict=False
        )
        for seat, sitter in seated.items():
            self._reserve(purse, lobby, seat, sitter)
        gaps = [seat for seat in unclaimed if seat not in seated]
        game = heading.variant.game_type.name
        wanted = house_souls(
            game, len(gaps), chance, models=self._client is not None, table=self._models
        )
        understudies = house_souls(game, len(gaps), chance, models=False)
        for seat, soul, understudy in zip(gaps, wanted, understudies, strict=True):
            seated[seat] = Sitter(soul=soul)
            try:
                self._reserve(purse, lobby, seat, seated[seat])
            except _Unaffordable:
                seated[seat] = Sitter(soul=understudy)
        sitters, salt = [seated[seat] for seat in sorted(seated)], self._salt(heading)
        return [
            replace(sitter, tag=policy_tag(salt, identity))
            for sitter, identity in zip(sitters, _identities(sitters), strict=True)
        ]

    def _reserve(self, purse: Purse, lobby: Lobby, seat: int, sitter: Sitter) -> None:
        if sitter.soul is None or sitter.soul.is_scripted:
            return
        heading, name = lobby.heading, sitter.soul.name
        if self._client is None:
            raise _Unaffordable(
                sitter,
                f"The soul {name} needs a language model, and this bot has none: its operator "
                "can set OPENROUTER_API_KEY. Scripted souls need no model.",
            )
        estimate = self._client.estimate(sitter.soul, heading.variant.unnamed_game(heading.seats))
        account = _account(heading, seat, sitter, lobby.sitters)
        room, limit = purse.room(account.guild, account.owner)
        if room <= 0 or estimate > room:
            raise _Unaffordable(
                sitter,
                f"The soul {name} would cost about ${estimate:.2f}, and ${max(room, 0):.2f} is "
                f"left of {limit}, which renews at midnight UTC. Scripted souls are free.",
            )
        purse.reserve(account, estimate)

    def _names(self, heading: Heading, sitters: Sequence[Sitter], chance: Chance) -> list[str]:
        if heading.variant.dials.identity == "episode":
            return fresh_names(chance, len(sitters))
        return lasting_names(self._salt(heading), _identities(sitters))

    def _salt(self, heading: Heading) -> Chance:
        """Apart for each guild, front end and kind of identity, so one reveal undoes no other."""
        return self._secret.fork(heading.variant.dials.identity, heading.guild, heading.home)


def _account(heading: Heading, seat: int, sitter: Sitter, table: Sequence[Sitter]) -> Account:
    """House souls are the guild's gift to people. With none seated, they are the opener's cost."""
    # In a server's API rooms, a "person" is only what a member's token says of itself.
    vouched_for = heading.home == "discord" or heading.guild == WEB_GUILD
    house = None if vouched_for and any(each.is_person for each in table) else heading.opener
    return Account(heading.id, seat, heading.guild, sitter.user or house)


def _identities(sitters: Sequence[Sitter]) -> list[str]:
    """Copies of one soul are numbered, since two seats with one tag could not be people."""
    copies: Counter[str] = Counter()
    identities = []
    for sitter in sitters:
        who = f"{sitter.user or 'house'}/{sitter.soul.name if sitter.soul else sitter.agent}"
        copies[who] += 1
        identities.append(f"{who}/{copies[who]}")
    return identities
