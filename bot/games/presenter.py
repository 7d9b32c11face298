"""What a front end needs from a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from bot.games.cards import Advice, Card, number, standing
from bot.host.notices import Board
from bot.host.table_view import TableView
from engine import Action, Chance, Event
from engine.actions import SeatField, seat_named
from engine.events import Json

ONE_DRAFT = "You have one draft. A new one takes the place of the last."


class Command(NamedTuple):
    """What a slash command means in one game: an action, or a card to show in private."""

    help: str
    make: Callable[[TableView, Json], Action | Card]
    """This takes the command's options, with seat numbers in place of names."""
    allowed: bool = True
    """A command that the dials rule out is not listed, and the game says why it is refused."""
    action_type: str = ""
    """This is the type of the action that it makes, if that is not the command's own name."""


def doing(action_type: str, help: str, allowed: bool = True) -> Command:
    """Makes a command whose options are the action's fields."""
    return Command(
        help, lambda table_view, options: {"type": action_type, **options}, allowed, action_type
    )


class Presenter(ABC):
    @abstractmethod
    def pitch(self) -> Sequence[str]:
        """Returns the rules in five lines, for a lobby."""

    @abstractmethod
    def commands(self) -> Mapping[str, Command]:
        """Returns the slash commands that are moves at this table, by name."""

    def moves(self) -> Mapping[str, str]:
        """Returns a line of help for each command that this table allows."""
        return {name: each.help for name, each in self.commands().items() if each.allowed}

    def target_named(self, table_view: TableView, command: str, typed: str) -> int | None:
        """The seat that a command names. A refusal suggests only those that it can be aimed at.

        It is None if the move is not on offer, which the game has better words for.
        """
        action_type = self.commands()[command].action_type or command
        for field in (
            f for spec in table_view.offers if spec.type == action_type for f in spec.fields
        ):
            if isinstance(field, SeatField):
                return seat_named(table_view.view.names, typed, field.choices.values())
        return None

    def welcome(self, name: str) -> Card:
        """What a person is told at the start. Moderators can read it, so it holds no secret."""
        return Card(
            title=f"You are {name}",
            lead="Nobody else is told. The others may be people or bots, and "
            "they are wondering the same about you.",
        )

    @abstractmethod
    def open_step(self, board: Board) -> Card:
        """Makes the card of an open step, with the controls that answer it."""

    @abstractmethod
    def closed_step(self, board: Board, events: Sequence[Event]) -> Card:
        """Makes the card that stays once a step has closed, from the events that closed it.

        Every front end shows it, so it names no button or command.
        """

    def gathering(self, board: Board) -> Card:
        """The card that a gathering's thread hangs from. Its sections go when that is over.

        Where a picture of the table goes with it, its rows are left out.
        """
        return Card(board.gathering or "")

    def announcement(self, event: Event) -> Card | None:
        """Makes a card for a public event that needs one. Speeches and the end do not come here."""
        return None

    def letters(self, table_view: TableView, events: Sequence[Event]) -> Card | None:
        """Makes a card of what others sent this seat in private, if the events hold any."""
        return None

    def news(self, board: Board, event: Event, seat: int | None) -> Card | None:
        """Tells a seat of an event that has no announcement, for a front end that keeps a story.

        `board` is the step that was open, and the event is one that the seat may read.
        """
        return None

    def silenced(self, board: Board) -> Collection[int]:
        """Returns the seats that everybody knows to be out of the game, with no voice in it."""
        return ()

    @abstractmethod
    def status(self, table_view: TableView) -> Card: ...

    def glance(self, table_view: TableView) -> str:
        """Returns a line to keep in view all game: what a seat knows of the stock, or of roles."""
        return ""

    def picker(self, table_view: TableView, draft: Action) -> Card | None:
        """Makes a card whose buttons fill in an action's next field, so that nobody need type."""
        return None

    def compose(self, table_view: TableView, draft: Action, chance: Chance) -> Action | Card:
        """Takes a quick speech one tap further: to its next card, or to the finished move.

        `chance` is what a script in this seat would draw from.
        """
        return draft

    @abstractmethod
    def form_advice(self, table_view: TableView, action_type: str) -> Mapping[str, Advice]:
        """Returns help for the fields of an action's form, by field name."""

    @abstractmethod
    def receipt(self, table_view: TableView, action: Action) -> Card:
        """Makes the card that confirms an action to the seat that took it."""

    @abstractmethod
    def spectator_record(self, events: Sequence[Event], board: Board | None) -> Json:
        """Returns the replay so far, from public events alone. `board` is the open step, if any."""

    def last_step(self, replay: Json) -> Card | None:
        """Makes a card of the last step's result, if only a later board would have shown it."""
        return None

    @abstractmethod
    def ending(self, replay: Json) -> Card:
        """Makes the card of the final result, with a row for each seat, best first."""

    def verdict(self, replay: Json, seat: int) -> str:
        """Tells the seat's player in one sentence how they did."""
        scores = replay["scores"]
        return f"You scored **{number(scores[seat])}**, and came {standing(scores, seat)}."

    @abstractmethod
    def seat_summary(self, replay: Json, seat: int) -> Sequence[str]:
        """Says how one seat played and fared, for a soul's author."""
