"""A table's `Backstage`: minds for its model seats, and what the village keeps of its end."""

import asyncio
from collections.abc import Iterator, Sequence

from bot.host.backstage import Finish
from bot.store import journal, playbooks, results
from bot.store.database import Database, Write
from bot.store.episodes import Heading, Sitter
from bot.store.playbooks import Shelf
from bot.village.treasury import Allowance, Treasury, account_of
from engine.game import AnyGame
from souls.cast import bundled_souls
from souls.client import ModelClient
from souls.mind import Mind
from souls.playbook import debrief


def shelf_of(heading: Heading, sitter: Sitter) -> Shelf | None:
    """Where a seat's playbook is kept, if it has one."""
    if heading.has_lasting_names and sitter.uses_model and sitter.villager is not None:
        return Shelf(sitter.villager, heading.variant.game_type.name)
    return None


class Clerk:
    def __init__(self, db: Database, treasury: Treasury, client: ModelClient | None) -> None:
        self._db = db
        self._treasury = treasury
        self._client = client

    def minds_for(
        self, heading: Heading, game: AnyGame, sitters: Sequence[Sitter]
    ) -> dict[int, Mind]:
        minds = {}
        for seat, sitter in enumerate(sitters):
            if sitter.soul and sitter.uses_model and self._client:
                account = account_of(heading, seat, sitter, sitters)
                allowance = Allowance(
                    self._treasury, account, self._client.estimate(sitter.soul, game)
                )
                minds[seat] = Mind(sitter.soul, game, self._client, allowance)
        return minds

    async def closing(self, finish: Finish) -> list[Write]:
        writes = list(self._lessons(finish))
        if finish.rated:
            entries = await journal.entries(self._db, finish.heading.id)
            events = [*(entry.event for entry in entries), *finish.position.events]
            merits = await asyncio.to_thread(finish.position.episode.game.merits, events)
            writes.append(results.add(finish.heading, finish.scores, merits))
        return writes

    def _lessons(self, finish: Finish) -> Iterator[Write]:
        episode = finish.position.episode
        for seat, sitter in enumerate(finish.sitters):
            standing = finish.position.seats[seat]
            if standing.has_decided and (shelf := shelf_of(finish.heading, sitter)):
                notebook = standing.notebook
                told = debrief(episode.game, episode.view(seat), finish.scores, seat, notebook)
                bundled = sitter.soul is not None and sitter.soul.name in bundled_souls()
                yield playbooks.add_lesson(shelf, finish.heading.id, seat, told, bundled=bundled)
