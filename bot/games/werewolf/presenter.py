"""Werewolf as cards."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from bot.games.cards import SHOW_STATUS, Advice, Card, Control, Row, by_figure
from bot.games.presenter import Command, Presenter, doing
from bot.games.werewolf import live_replay, private_cards
from bot.games.werewolf.public_cards import Boards, a_role
from bot.host.notices import Board
from bot.host.table_view import TableView
from engine import Action, Event
from engine.events import Json
from engine.text import counted
from engine.werewolf import Werewolf


class WerewolfPresenter(Presenter):
    receipt = staticmethod(private_cards.receipt)

    def __init__(self, game: Werewolf) -> None:
        self._boards = Boards(game.names)

    def pitch(self) -> Sequence[str]:
        return (
            "🐺 Two of the seven are werewolves, and know each other.",
            "🌙 Each night they kill, the doctor covers, and the seer learns a role.",
            "☀️ Each day, everybody speaks once, and a vote exiles one.",
            "🏆 The village wins once no wolf is left.",
            "💀 The wolves win once they are as many as the rest.",
        )

    def commands(self) -> Mapping[str, Command]:
        return {
            "say": Command("your speech of the day", lambda _, given: _chat(given["text"])),
            "pass": Command("say nothing", lambda *_: _chat("")),
            "vote": doing("vote", "when your turn comes"),
        }

    def welcome(self, name: str) -> Card:
        card = super().welcome(name)
        return replace(
            card,
            notes=["Your role is never written here. The button shows it to you alone."],
            controls=[[Control("My role", SHOW_STATUS, primary=True)]],
        )

    def open_step(self, board: Board) -> Card:
        return self._boards.open(board)

    def closed_step(self, board: Board, events: Sequence[Event]) -> Card:
        return self._boards.closed(board, events)

    def gathering(self, board: Board) -> Card:
        return self._boards.day(board)

    def announcement(self, event: Event) -> Card | None:
        cards = {"dawn": self._boards.dawn, "exiled": self._boards.exile}
        return cards[event.kind](event.data) if event.kind in cards else None

    def news(self, board: Board, event: Event, seat: int | None) -> Card | None:
        lead = private_cards.news(self._boards.names, event, seat)
        return Card(lead=lead) if lead else None

    def silenced(self, board: Board) -> Collection[int]:
        return [death["seat"] for death in board.shown["deaths"]]

    def glance(self, table_view: TableView) -> str:
        return private_cards.glance(table_view.view)

    def status(self, table_view: TableView) -> Card:
        return private_cards.status(table_view, self._boards)

    def form_advice(self, table_view: TableView, action_type: str) -> Mapping[str, Advice]:
        name, orders = table_view.view.names[table_view.seat], table_view.orders
        return {
            "message": Advice(f"As {name}", orders.speech),
            "reasoning": Advice("Optional. Nobody reads it until the replay", orders.reasoning),
        }

    def spectator_record(self, events: Sequence[Event], board: Board | None) -> Json:
        return live_replay.spectator_record(events, board)

    def ending(self, replay: Json) -> Card:
        wolves_won, fates = replay["winner"] == "wolves", _fates(replay)
        return Card(
            title="🐺 The wolves win" if wolves_won else "🏡 The village wins",
            lead="They are as many as the rest." if wolves_won else "No wolf is left.",
            columns=("role",),
            rows=[
                Row(
                    seat,
                    (replay["roles"][seat],),
                    f"*{fates[seat]}*" if seat in fates else "",
                    stressed=replay["scores"][seat] > 0,
                )
                for seat in by_figure(replay["scores"])
            ],
            tone="bad" if wolves_won else "good",
        )

    def verdict(self, replay: Json, seat: int) -> str:
        fate = "won" if replay["scores"][seat] else "lost"
        return f"As {a_role(replay['roles'][seat])} you **{fate}**."

    def seat_summary(self, replay: Json, seat: int) -> Sequence[str]:
        days, roles = replay["days"], replay["roles"]
        votes = [vote for day in days for vote in day["votes"]]
        own = [
            vote["target"] for vote in votes if vote["slot"] == seat and vote["target"] is not None
        ]
        moves = [each for day in days for each in (*day["night"]["moves"], *day["speeches"])]
        return [
            f"Role: **{roles[seat]}**, {_fates(replay).get(seat, 'alive at the end')}",
            f"Voted for a wolf: **{sum(roles[each] == 'werewolf' for each in own)}** of "
            f"{counted(len(own), 'vote')}",
            f"Votes against it: **{sum(vote['target'] == seat for vote in votes)}**",
            f"Fallbacks: **{sum(each['auto'] for each in moves + votes if each['slot'] == seat)}**",
        ]


def _chat(message: str) -> Action:
    return {"type": "chat", "message": message}


def _fates(replay: Json) -> dict[int, str]:
    fates = {}
    for day in replay["days"]:
        if day["night"]["died"] is not None:
            fates[day["night"]["died"]] = f"killed, night {day['day']}"
        if day["exiled"]:
            fates[day["exiled"]["slot"]] = f"exiled, day {day['day']}"
    return fates
