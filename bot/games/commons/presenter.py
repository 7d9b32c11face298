"""Commons as cards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.games.cards import Card, number
from bot.games.commons import ending, live_replay, news, private_cards
from bot.games.commons.public_cards import Boards, described
from bot.games.presenter import Command, Presenter, doing
from bot.host.notices import Board
from bot.host.table_view import TableView
from engine import Event
from engine.commons import Commons
from engine.events import Json
from engine.text import counted


class CommonsPresenter(Presenter):
    letters = staticmethod(private_cards.letters)
    form_advice = staticmethod(private_cards.form_advice)
    receipt = staticmethod(private_cards.receipt)
    verdict = staticmethod(ending.verdict)
    seat_summary = staticmethod(ending.seat_summary)

    def __init__(self, game: Commons) -> None:
        self._names, self._terms = game.names, game.terms
        self._boards = Boards(game.names, game.terms)

    def pitch(self) -> Sequence[str]:
        terms = self._terms
        talk = (
            "🤝 Announce, whisper and make pacts. Lies are counted, and never punished."
            if terms.talk_enabled
            else "🤐 There is no talk. Your harvests speak for you."
        )
        return (
            f"👑 Only the richest wins, after {counted(terms.turns, 'turn')}.",
            f"🚪 Nobody wins unless the stock ends above {terms.gate_fraction:.0%}.",
            f"🎣 Each turn, harvest up to your limit: {number(terms.base_limit)} at first.",
            "📈 The richer you are, the higher your limit.",
            talk,
        )

    def commands(self) -> Mapping[str, Command]:
        talk = self._terms.talk_enabled
        return {
            "harvest": doing("harvest", "how much to take this turn"),
            "announce": doing("announce_intended_harvest", "say what you will take", talk),
            "say": doing("broadcast", "a message for everybody", talk),
            "whisper": doing("send_private", "a message for one", talk),
            "pact propose": Command("offer a limit to others", private_cards.proposal, talk),
            "pact accept": Command("agree to one", private_cards.acceptance, talk),
            "pact list": Command("those offered, and in force", private_cards.pact_list, talk),
            "pledge": doing("pledge", "a limit on yourself", talk),
        }

    def open_step(self, board: Board) -> Card:
        card = self._boards.turn(board)
        if self._terms.sight.stock == "noisy":
            card = replace(card, lead=f"{card.lead} **Status** shows your own sighting.")
        controls = self._boards.controls(self._boards.highest_limit(board.turn))
        return replace(card, ask="How much will you take?", controls=controls)

    def closed_step(self, board: Board, events: Sequence[Event]) -> Card:
        return replace(self._boards.turn(board), tone="quiet")

    def announcement(self, event: Event) -> Card | None:
        if event.kind == "pact_active" and event.data["kind"] != "pledge":
            pact = described(self._names, event.data)
            return Card(lead=f"🤝 **A pact is made.** {pact}, from turn {event.data['from_turn']}.")
        return None

    def news(self, board: Board, event: Event, seat: int | None) -> Card | None:
        return news.told(self._boards, event, seat)

    def glance(self, table_view: TableView) -> str:
        if (stock := table_view.view.sighting.stock) is None:
            return ""
        about = "about " * (self._terms.sight.stock == "noisy")
        return f"{self._boards.stock_line(stock, about).splitlines()[0]} fish"

    def status(self, table_view: TableView) -> Card:
        if table_view.seat is None:
            return replace(self._boards.turn(table_view.board), ask="The fishers are choosing")
        return private_cards.status(table_view, self._boards)

    def spectator_record(self, events: Sequence[Event], board: Board | None) -> Json:
        return live_replay.spectator_record(self._terms, events, board)

    def last_step(self, replay: Json) -> Card:
        return self._boards.last_turn(replay)

    def ending(self, replay: Json) -> Card:
        return ending.ending(replay, self._names)
