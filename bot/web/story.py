"""A seat's journal told as one story, which the browser seat only adds to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.games.cards import Card, Remark
from bot.games.presenter import Presenter
from bot.host import notices
from bot.host.notices import Board
from bot.services import moderation
from engine import Event
from engine.events import ENDED, REMARK, SPEECH, Json

_NOTICES = {
    notices.AWAY: "💤 The table has stopped waiting for you. Any move brings you back.",
    notices.PAUSED: "⏸️ The game is paused, and nobody's time runs.",
    notices.RESUMED: "▶️ The game carries on.",
}


@dataclass(frozen=True, slots=True)
class Entry:
    kind: Literal["heading", "ledger", "public", "private"]
    card: Card


@dataclass(frozen=True, slots=True)
class Story:
    presenter: Presenter
    names: Sequence[str]
    seat: int | None
    last_step: Card | None = None
    """The result of the game's last step, once it has ended."""

    def since(self, readable: Sequence[Event], after: int) -> Iterator[Entry]:
        """Tell the events after message `after`. What the end unseals is left to the replay."""
        boards = (each for each in reversed(readable[:after]) if each.kind == notices.BOARD)
        board = next((Board(**each.data) for each in boards), None)
        if any(each.kind == ENDED for each in readable[:after]):
            return
        closing: list[Event] = []
        for event in readable[after:]:
            if event.kind == ENDED:
                yield from self._around(self.last_step, closing, board)
                return
            if event.kind != notices.BOARD:
                closing.append(event)
                continue
            opened = Board(**event.data)
            yield from self._around(self._new_ledger(board, opened), closing, board or opened)
            if board is None or board.title != opened.title:
                yield Entry("heading", Card(self.presenter.closed_step(opened, ()).title))
            board, closing = opened, []
        yield from self._around(None, closing, board)

    def _around(
        self, ledger: Card | None, closing: Sequence[Event], board: Board | None
    ) -> Iterator[Entry]:
        """Messages and private news follow the ledger, or its rows would push them out of view."""
        if board is None:
            return
        late = []
        for event in closing:
            if card := self._card(event, board):
                entry = Entry("public" if event.is_for(None) else "private", card)
                if ledger and (event.kind == REMARK or entry.kind == "private"):
                    late.append(entry)
                else:
                    yield entry
        if ledger:
            yield Entry("ledger", ledger)
        # Private news stands together at the end, where it is in view and needs one mark.
        yield from sorted(late, key=lambda entry: entry.kind == "private")

    def _new_ledger(self, before: Board | None, opened: Board) -> Card | None:
        """A gathering shows the ledger that it argues over, so the step after it need not."""
        if before and (before.gathering or before.title) == (opened.gathering or opened.title):
            return None
        ledger = self._ledger(opened)
        if before and before.gathering and ledger == self._ledger(before):
            return None
        return ledger if ledger.lead or ledger.rows or ledger.notes else None

    def _ledger(self, board: Board) -> Card:
        if board.gathering:
            # Its sections say where Discord holds it.
            card = replace(self.presenter.gathering(board), sections={}, controls=())
        else:
            card = self.presenter.closed_step(board, ())
        return replace(card, title="", tone="quiet")

    def _card(self, event: Event, board: Board) -> Card | None:
        if event.kind in (SPEECH, REMARK):
            return Card(remarks=[_said(event.data)])
        if event.kind == notices.MISSED:
            instead = "you passed" if board.speech else "your seat played itself"
            lead = f"⏰ Your time ran out in **{board.title}**, so {instead}."
            return Card(lead=lead, tone="bad")
        if told := moderation.TOLD.get(event.kind):
            return Card(lead=told.format(self.names[event.data["seat"]]), tone="quiet")
        if event.kind in _NOTICES:
            return Card(lead=_NOTICES[event.kind], tone="quiet")
        return self.presenter.announcement(event) or self.presenter.news(board, event, self.seat)


def _said(speech: Json) -> Remark:
    aside = "passes" if not speech["text"] else "replies" if speech.get("reply") else ""
    return Remark(speech["seat"], speech["text"], aside)
