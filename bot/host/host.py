"""Every open lobby and table of this process."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Collection, Mapping, Sequence

from bot.host import notices
from bot.host.clock import Clock
from bot.host.lobby import Lobby
from bot.host.position import Position, Progress, Standing
from bot.host.room import Journal, Room
from bot.host.table import Table
from bot.store import episodes, journal, positions
from bot.store.database import Database
from bot.store.episodes import Heading, Home, Sitter, Status
from engine import Episode, Event, Variant
from engine.game import AnyGame
from souls.mind import Mind

log = logging.getLogger(__name__)

MindsFor = Callable[[Heading, AnyGame, Sequence[Sitter]], Mapping[int, Mind]]


class Host:
    def __init__(self, db: Database, clock: Clock, minds_for: MindsFor, beat: float) -> None:
        self.clock = clock
        self.beat = beat
        self._db = db
        self._minds_for = minds_for
        self._rooms: dict[str, Room] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def find(self, episode: str) -> Room | None:
        room = self._rooms.get(episode)
        return room if room and not room.status.is_over else None

    def rooms(self, guild: str, home: Home | None = None) -> list[Room]:
        return [
            room
            for room in self._rooms.values()
            if room.is_open and room.heading.guild == guild and home in (None, room.heading.home)
        ]

    async def resume(self) -> None:
        """Take up every episode that was open when the last process stopped."""
        for episode in await episodes.open_ids(self._db):
            try:
                self._run(await self._restore(episode))
            except Exception:
                log.exception("Episode %s cannot be resumed, and is left as it is", episode)

    async def stop(self) -> None:
        tables = [room for room in self._rooms.values() if isinstance(room, Table)]
        for table in tables:
            table.hidden()
        await asyncio.gather(*(table.checkpoint() for table in tables), return_exceptions=True)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def open_lobby(
        self,
        guild: str,
        variant: Variant,
        *,
        pace: str,
        seats: int,
        opener: str | None,
        invited: Collection[str] = (),
        home: Home = "discord",
        practice_seed: int | None = None,
    ) -> Lobby:
        episode = secrets.token_hex(12)
        now = self.clock.now()
        heading = Heading(
            episode, guild, variant, pace, seats, opener, tuple(invited), now, home, practice_seed
        )
        lobby = Lobby(heading, Status.LOBBY, (), Journal(self._db, episode, 0), self.clock)
        await lobby.journal.commit([Event(notices.LOBBY, {})], episodes.insert(heading))
        self._run(lobby)
        return lobby

    async def begin(
        self, lobby: Lobby, seed: int, sitters: Sequence[Sitter], names: Sequence[str]
    ) -> Table:
        """Make a table of a lobby that is `starting`."""
        heading, now = lobby.heading, self.clock.now()
        episode, events = Episode.start(heading.variant.game(names), seed)
        standings = [Standing() for _ in sitters]
        position = Position(episode, standings, Progress(), [Event(notices.STARTED, {}), *events])
        table = self._table(heading, sitters, lobby.journal, position)
        await table.begin(
            episodes.mark_started(heading.id, seed, names, now),
            *episodes.replace_sitters(heading.id, sitters, now, seated=True),
        )
        self._run(table)
        return table

    async def _restore(self, episode: str) -> Room:
        stored = await episodes.load(self._db, episode)
        its_journal = Journal(self._db, episode, await journal.length(self._db, episode))
        if stored.status is Status.LOBBY:
            return Lobby(stored.heading, stored.status, stored.sitters, its_journal, self.clock)
        game = stored.heading.variant.game(stored.names)
        position = Position.restore(game, stored.seed, await positions.load(self._db, episode))
        return self._table(stored.heading, stored.sitters, its_journal, position)

    def _table(
        self, heading: Heading, sitters: Sequence[Sitter], its_journal: Journal, position: Position
    ) -> Table:
        minds = self._minds_for(heading, position.episode.game, sitters)
        return Table(
            heading,
            sitters,
            its_journal,
            self.clock,
            position=position,
            minds=minds,
            beat=self.beat,
        )

    def _run(self, room: Room) -> None:
        self._rooms[room.heading.id] = room
        task = asyncio.create_task(self._keep(room), name=f"episode {room.heading.id}")
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _keep(self, room: Room) -> None:
        await room.keep_time()
        if room.status.is_over:
            del self._rooms[room.heading.id]
