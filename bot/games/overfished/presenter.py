"""The cards and commands of Overfished, as the front ends ask for them."""

from collections.abc import Mapping, Sequence

from bot.games.cards import Card
from bot.games.overfished import (
    ending,
    live_replay,
    pickers,
    private_cards,
    public_cards,
    quick_speeches,
)
from bot.games.overfished.lake_reading import latest_reading
from bot.games.presenter import Command, Presenter, doing
from bot.host.notices import Board
from bot.host.table_view import TableView
from engine import Action, Chance, Event
from engine.events import Json
from engine.overfished import Overfished
from engine.overfished.record import BALLOT
from engine.text import counted


class OverfishedPresenter(Presenter):
    form_advice = staticmethod(private_cards.form_advice)
    picker = staticmethod(pickers.picker)
    receipt = staticmethod(private_cards.receipt)
    seat_summary = staticmethod(ending.seat_summary)
    ending = staticmethod(ending.ending)

    def __init__(self, game: Overfished) -> None:
        self._terms = game.terms
        self._boards = public_cards.Boards(game.names, game.terms)

    def pitch(self) -> Sequence[str]:
        terms = self._terms
        seen = (
            "Catches are public; efforts are not" if terms.ledger_public else "Catches are secret"
        )
        if not terms.has_councils:
            talk = "🤐 There is no council. Your boat does the talking."
        elif terms.ballots:
            talk = f"🏛️ Argue in council, where {terms.votes_needed} votes expel a fisher."
        else:
            talk = "🏛️ Argue in council. Promises bind nobody."
        give = "Give fish to friends, or burn" if terms.gift_max else "Burn"
        fewest, most = terms.turns_range
        length = counted(most, "turn") if fewest == most else f"{fewest} to {most} turns"
        return (
            f"🐟 Your score is the fish that you hold at the end, after {length}.",
            f"🎣 Each turn, choose how hard to fish. {seen}.",
            "🌊 Nobody can see the lake. Take too much, and it dies for good.",
            f"🔥 {give} one of yours to destroy {terms.punish_ratio} of a rival's.",
            talk,
        )

    def commands(self) -> Mapping[str, Command]:
        return {
            "fish": doing("fish", "how hard to fish this turn"),
            "gift": doing("gift", "give fish away"),
            "burn": doing("burn", "spend yours to hurt a rival"),
            "say": doing("say", "speak in council, or draft"),
            "pass": doing("pass", "say nothing"),
            "vote": doing("vote", "where the council votes"),
        }

    def open_step(self, board: Board) -> Card:
        return self._boards.open(board)

    def closed_step(self, board: Board, events: Sequence[Event]) -> Card:
        return self._boards.closed(board, events)

    def gathering(self, board: Board) -> Card:
        return self._boards.council(board)

    def announcement(self, event: Event) -> Card | None:
        return self._boards.ballot_result(event.data) if event.kind == BALLOT else None

    def news(self, board: Board, event: Event, seat: int | None) -> Card | None:
        if event.kind != "own_turn":
            return None
        return private_cards.own_turn(self._boards.names, event.data)

    def glance(self, table_view: TableView) -> str:
        return latest_reading(table_view.view)

    def status(self, table_view: TableView) -> Card:
        return private_cards.status(table_view, self._boards)

    def compose(self, table_view: TableView, draft: Action, chance: Chance) -> Action | Card:
        return quick_speeches.compose(table_view.view, draft, chance)

    def spectator_record(self, events: Sequence[Event], board: Board | None) -> Json:
        return live_replay.spectator_record(self._terms, events, board)

    def last_step(self, replay: Json) -> Card:
        return self._boards.last_turn(replay)
