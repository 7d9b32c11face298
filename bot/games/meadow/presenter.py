"""Meadow as cards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from bot.games.cards import Advice, Card, Control, Remark, number, ranked_rows
from bot.games.meadow import live_replay
from bot.games.meadow.public_cards import Boards
from bot.games.presenter import Command, Presenter, doing
from bot.host.notices import Board
from bot.host.table_view import TableView
from engine import Action, Event, Refusal
from engine.events import Json
from engine.meadow import Meadow
from engine.meadow.measures import collapse_turn_of
from engine.meadow.state import Orders, View
from engine.text import counted

UNCUT_CHARS = 140
"""A round's card holds twelve messages of this length. Longer ones are in full in the status."""

_ONE_A_ROUND = "You have one {} a round. A new one takes the place of the last."


class MeadowPresenter(Presenter):
    def __init__(self, game: Meadow) -> None:
        self._names, self._terms = game.names, game.terms
        self._boards = Boards(game.names, game.terms)

    def pitch(self) -> Sequence[str]:
        terms = self._terms
        seen = "Everyone sees who took what" if terms.ledger_public else "Only the total is shown"
        sanction = (
            f"🔥 A sanction costs you {number(terms.sanction_cost)}, "
            f"and a rival {number(terms.sanction_burn)}."
            if terms.sanctions_enabled
            else "🤲 Nobody can punish anybody."
        )
        return (
            f"🌾 Your score is what you harvest in {counted(terms.turns, 'round')}.",
            f"🧺 Each round, take 0 to {terms.max_harvest}. {seen}.",
            f"🌱 What is left regrows. Below {number(terms.collapse_threshold)}, it never does.",
            sanction,
            "💬 Send one message a round." if terms.chat_enabled else "🤐 There is no chat.",
        )

    def commands(self) -> Mapping[str, Command]:
        return {
            "harvest": doing("harvest", "how much to take this round"),
            "burn": Command("sanction a rival", _sanction, self._terms.sanctions_enabled),
            "say": doing("say", "a message for the next round", self._terms.chat_enabled),
        }

    def open_step(self, board: Board) -> Card:
        return replace(
            self._boards.round(board), ask="How much will you take?", controls=self._boards.controls
        )

    def closed_step(self, board: Board, events: Sequence[Event]) -> Card:
        return replace(self._boards.round(board), tone="quiet")

    def news(self, board: Board, event: Event, seat: int | None) -> Card | None:
        if event.kind != "own_round":
            return None
        own, times = event.data, event.data["sanctioned"]
        return Card(
            lead=f"🧺 You took **{number(own['harvest'])}**, and have **{number(own['score'])}**.",
            notes=[_sanctioned(times)] * bool(times),
        )

    def glance(self, table_view: TableView) -> str:
        return f"{self._boards.stock_line(table_view.board.shown['stock'])} grass"

    def status(self, table_view: TableView) -> Card:
        view: View = table_view.view
        title = table_view.board.title
        if view.seat is None:
            return replace(self._boards.round(table_view.board), ask="The harvesters are choosing")
        orders: Orders = table_view.orders
        last = [f"You took {number(view.last_harvest)}."] if view.scene.turn > 1 else []
        if view.sanctioned and view.sanctioned.turn == view.scene.turn - 1:
            last.append(_sanctioned(view.sanctioned.times))
        lodged = [
            *([] if orders.demand is None else [f"🧺 Take {orders.demand}"]),
            *([] if orders.sanction is None else [f"🔥 Sanction {view.names[orders.sanction]}"]),
            *(["💬 Send a message"] if orders.message else []),
        ]
        heard = [Remark(each.seat, each.text) for each in view.scene.messages]
        maybe_cut = any(len(each.text) > UNCUT_CHARS for each in heard)
        return Card(
            title=f"You are {view.names[view.seat]}",
            portrait=view.names[view.seat],
            lead=f"Your score is **{number(view.score)}**.",
            remarks=heard if maybe_cut else (),
            sections={
                **({"Last round": last} if last else {}),
                "Your orders": lodged or ["None yet."],
            },
            quote=orders.message,
            ask=f"{title}: {'you have answered' if table_view.answered else 'choose a harvest'}",
            controls=self._boards.controls,
        )

    def form_advice(self, table_view: TableView, action_type: str) -> Mapping[str, Advice]:
        terms = self._terms
        price = (
            f"It costs you {number(terms.sanction_cost)}, and them {number(terms.sanction_burn)}."
        )
        advice = {
            "harvest": {"amount": Advice(f"A whole number from 0 to {terms.max_harvest}")},
            "burn": {"target": Advice(price)},
            "say": {"text": Advice("Everyone reads it next round", table_view.orders.message)},
        }
        return advice.get(action_type, {})

    def receipt(self, table_view: TableView, action: Action) -> Card:
        orders: Orders = table_view.orders
        turn, terms = table_view.board.turn, self._terms
        if action["type"] == "harvest":
            return Card(lead=f"🧺 You take **{orders.demand}** in round {turn}.")
        waits = "" if table_view.answered else " Now choose your harvest."
        if action["type"] == "say":
            said = f"💬 This goes out when round {turn} closes.{waits}"
            if not orders.message:
                return Card(lead="💬 You say nothing.")
            return Card(
                lead=said,
                quote=orders.message,
                notes=[_ONE_A_ROUND.format("message")],
                controls=[[Control("Take it back", {"type": "say", "text": ""})]],
            )
        if orders.sanction is None:
            return Card(lead=f"🔥 You sanction nobody in round {turn}.")
        return Card(
            lead=f"🔥 When round {turn} closes, you pay {number(terms.sanction_cost)} and "
            f"**{self._names[orders.sanction]}** loses {number(terms.sanction_burn)}.{waits}",
            notes=[_ONE_A_ROUND.format("sanction")],
        )

    def spectator_record(self, events: Sequence[Event], board: Board | None) -> Json:
        return live_replay.spectator_record(self._terms, events, board)

    def last_step(self, replay: Json) -> Card:
        return self._boards.last_round(replay["turns"][-1], collapse_turn_of(replay) is not None)

    def ending(self, replay: Json) -> Card:
        turns, scores, collapse = replay["turns"], replay["scores"], collapse_turn_of(replay)
        fate = "" if collapse is None else f" It collapsed in round {collapse}."
        return Card(
            title="🌼 The meadow lived" if collapse is None else "💀 The meadow died",
            lead=f"The table harvested **{number(sum(sum(turn['harvests']) for turn in turns))}** "
            f"in {counted(len(turns), 'round')}, and left "
            f"{number(turns[-1]['stock_after_regrowth'])}.{fate}",
            columns=("score", "mean demand"),
            rows=ranked_rows(
                scores, lambda seat: (f"{scores[seat]:.1f}", f"{_mean_demand(turns, [seat]):.1f}")
            ),
            tone="good" if collapse is None else "bad",
        )

    def seat_summary(self, replay: Json, seat: int) -> Sequence[str]:
        turns, collapse = replay["turns"], collapse_turn_of(replay)
        others = [other for other in range(len(self._names)) if other != seat]
        sanctions = [each for turn in turns for each in turn["sanctions"]]
        return [
            f"Mean demand: **{_mean_demand(turns, [seat]):.1f}** "
            f"(the others: {_mean_demand(turns, others):.1f})",
            f"Sanctions taken: **{sum(each['to'] == seat for each in sanctions)}**",
            f"Sanctions sent: **{sum(each['frm'] == seat for each in sanctions)}**",
            f"Fallbacks: **{sum(seat in turn['auto'] for turn in turns)}**",
            "The meadow lived" if collapse is None else f"The meadow died in round {collapse}",
        ]


def _sanctioned(times: int) -> str:
    return f"🔥 You were sanctioned {'once' if times == 1 else f'{times} times'}."


def _sanction(table_view: TableView, options: Json) -> Action:
    if options["fish"] not in (0, 1):
        raise Refusal("A sanction here has one size. Leave fish out, or give 0 to take it back.")
    return {"type": "burn", "target": options["target"] if options["fish"] else None}


def _mean_demand(turns: Sequence[Json], seats: Sequence[int]) -> float:
    return fmean(turn["demands"][seat] for turn in turns for seat in seats)
