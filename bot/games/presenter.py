"""What a front end needs from a game."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from bot.games.cards import Advice, Card
from bot.host.notices import Board
from bot.host.outlook import Outlook
from engine import Action, Event
from engine.events import Json


class Presenter(Protocol):
    def pitch(self) -> Sequence[str]:
        """The rules in five lines, for a lobby."""

    def welcome(self, seat: int) -> Card:
        """What a person is told at the start. Moderators can read it, so it holds no secret."""

    def open_step(self, board: Board) -> Card:
        """A step that is open, with the controls that answer it."""

    def closed_step(self, board: Board, events: Sequence[Event]) -> Card:
        """The same step for the record, given the public events that closed it."""

    def gathering(self, board: Board) -> Card:
        """The card that a gathering's thread hangs from. Its sections go when that is over."""

    def announcement(self, event: Event) -> Card | None:
        """A public event that needs a card of its own. Speeches and the end do not come here."""

    def status(self, outlook: Outlook) -> Card: ...

    def form_advice(self, outlook: Outlook, action_type: str) -> Mapping[str, Advice]:
        """By field name."""

    def receipt(self, outlook: Outlook, action: Action) -> Card:
        """What a seat is told once an action has been taken."""

    def spectator_record(self, events: Sequence[Event], board: Board | None) -> Json:
        """The replay so far, from public events alone. `board` is the open step, if any."""

    def last_step(self, replay: Json) -> Card:
        """What the last step came to, which no later board will show."""

    def ending(self, replay: Json) -> Card: ...

    def seat_summary(self, replay: Json, seat: int) -> Sequence[str]:
        """How one seat played and fared, for a soul's author."""
