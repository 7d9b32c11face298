"""Overfished through the game contract: the order of turns, councils and ballots."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import asdict, fields, replace
from statistics import fmean
from typing import Any, ClassVar

from engine.actions import Action, ActionSpec
from engine.breakdown import Breakdown
from engine.chance import Chance
from engine.deeds import Deeds
from engine.events import SEALED, Event, Json, scores_in
from engine.game import Forecast, Game, Merits, Result, Step
from engine.overfished.breakdown import breakdown_of
from engine.overfished.council import count_ballot, hear_speech, open_council, votes_needed
from engine.overfished.dials import PRESETS, OverfishedDials
from engine.overfished.lake import draw_lake
from engine.overfished.measures import deeds_of, merits_of
from engine.overfished.orders import amend, offers, why_late
from engine.overfished.record import LAKE_DRAWN, public_json, replay_record
from engine.overfished.state import FIRST_EFFORT, Orders, State, Terms, View
from engine.overfished.turn import play_turn

_NO_ORDERS = Orders()


class Overfished(Game[OverfishedDials, State, View, Orders]):
    name = "overfished"
    seat_range = (2, 16)
    presets = PRESETS
    live_changes: ClassVar[Mapping[str, Any]] = {"scale_boats": True, "end_when_empty": True}
    has_optimum = True
    score_unit = "fish"
    dials_type = OverfishedDials
    state_type = State
    orders_type = Orders

    def __init__(self, dials: OverfishedDials, names: Sequence[str]) -> None:
        super().__init__(dials, names)
        told = dials.model_dump(include={field.name for field in fields(Terms)})
        self.terms = Terms(turns_range=dials.turns, votes_needed=votes_needed(len(names)), **told)

    def forecast(self) -> Forecast:
        dials = self.dials
        lengths = range(dials.turns[0], dials.turns[1] + 1)
        councils = 0.0
        if dials.commune_rounds:
            every = dials.commune_every
            later = fmean((turns - 1) // every for turns in lengths) if every else 0
            councils = dials.commune_at_start + later
        # The most that it can be, so that a cost is not underestimated: all but the last speaker.
        replies = councils * dials.right_of_reply * (1 - 1 / len(self.names))
        speeches = councils * dials.commune_rounds + replies
        return Forecast(fmean(lengths) + councils * dials.ballots, speeches, replies=replies)

    def start(self, chance: Chance) -> tuple[State, list[Event]]:
        seats = len(self.names)
        lake = draw_lake(self.dials, seats, chance)
        state = State(
            lake=lake,
            last_turn=chance.whole(self.dials.turns, "turns"),
            stock=lake.initial_stock,
            fish=(0,) * seats,
            efforts=(FIRST_EFFORT,) * seats,
            logbooks=((),) * seats,
        )
        events = [Event(LAKE_DRAWN, {"lake": asdict(lake), "turns": state.last_turn}, SEALED)]
        if self.dials.commune_at_start and self.dials.commune_rounds:
            state, opened = open_council(self.dials, state)
            events += opened
        return state, events

    def step(self, state: State) -> Step | Result:
        if state.phase == "over":
            return self._result(state)
        if state.phase == "turn":
            return Step("turn", self._fishers(state), state.turn, f"Turn {state.turn}")
        council = state.councils[-1]
        name = f"Council {council.number}"
        if state.phase == "ballot":
            return Step("ballot", self._fishers(state), state.turn, f"{name} vote", gathering=name)
        title = f"{name}, round {council.round}" if self.dials.commune_rounds > 1 else name
        step = Step("speech", (council.floor,), state.turn, title, speech=True, gathering=name)
        return replace(step, title=f"{name}, replies", reply=True) if council.replying else step

    def view(self, state: State, seat: int | None) -> View:
        logbook, latest = () if seat is None else state.logbooks[seat], self.dials.history_turns
        return View(
            seat,
            self.names,
            self.terms,
            state.lake.boat_capacity,
            state.phase,
            state.turn,
            state.ledger[-latest:],
            state.councils,
            state.expelled,
            state.expulsion_spent,
            logbook[-latest:],
            None if seat is None else state.efforts[seat],
            state.ledger[:-latest],
            logbook[:-latest],
        )

    def board(self, view: View) -> Json:
        board: Json = {
            "boat": view.boat,
            "last": public_json(view.ledger[-1]) if view.ledger else None,
            "fleet_before": view.ledger[-2].fleet_catch if len(view.ledger) > 1 else None,
            "expelled": view.expelled,
        }
        if council := view.council:
            board["order"] = list(council.speakers)
            board["spoke"] = [bool(speech.text) for speech in council.this_round]
            if view.terms.right_of_reply:
                board["named"] = list(council.replies)
        return board

    def offers(self, view: View) -> Sequence[ActionSpec]:
        return offers(view)

    def amend(self, view: View, orders: Orders, action: Action) -> Orders:
        return amend(view, orders, action)

    def yet_to_speak(self, view: View) -> bool:
        return view.council is not None and view.speaking_round == view.council.round

    def why_late(self, view: View, action: Action, *, missed: bool) -> str | None:
        return why_late(view, missed=missed) if action.get("type") == "say" else None

    def ready(self, view: View, orders: Orders) -> bool:
        if view.phase == "turn":
            return orders.effort is not None
        return orders.voted if view.phase == "ballot" else orders.speech is not None

    def fallback(self, view: View, orders: Orders, chance: Chance) -> Orders:
        if view.phase == "turn":
            return replace(orders, effort=view.last_effort)
        return replace(orders, voted=True) if view.phase == "ballot" else orders.with_speech("")

    def without_words(self, orders: Orders) -> Orders:
        return orders.with_speech("") if orders.speech else orders

    def resolve(
        self, state: State, orders: Sequence[Orders], auto: Set[int], chance: Chance
    ) -> tuple[State, list[Event], Sequence[Orders]]:
        if state.phase == "speech":
            floor = state.councils[-1].floor
            text = orders[floor].speech or ""
            state, events = hear_speech(self.dials, self.names, state, text, auto)
            carried = list(orders)
            carried[floor] = orders[floor].with_speech(None)
        elif state.phase == "ballot":
            state, events = count_ballot(state, orders, auto)
            carried = [replace(order, voted=False, vote=None) for order in orders]
        else:
            state, events = play_turn(self.dials, state, orders, auto, chance)
            state, opened = self._after_turn(state)
            events += opened
            carried = [
                Orders(order.effort if order.keep else None, order.keep, speech=order.speech)
                if order.keep or order.speech is not None
                else _NO_ORDERS
                for order in orders
            ]
        return state, events, carried

    def merits(self, events: Sequence[Event]) -> Merits:
        return merits_of(self.record(events), scores_in(events))

    def deeds(self, events: Sequence[Event]) -> list[Deeds]:
        return deeds_of(self.record(events), self.names)

    def breakdown(self, events: Sequence[Event]) -> Breakdown:
        return breakdown_of(self.record(events), self.names, scores_in(events))

    def record(self, events: Sequence[Event]) -> Json:
        return replay_record(self.dials, events)

    def _after_turn(self, state: State) -> tuple[State, list[Event]]:
        dials, played = self.dials, state.turn
        if played == state.last_turn:
            return replace(state, phase="over"), []
        state = replace(state, turn=played + 1)
        council_due = dials.commune_every > 0 and played % dials.commune_every == 0
        if dials.end_when_empty and state.lake.is_empty(state.stock, dials.fortune[1]):
            state, council_due = replace(state, last_turn=state.turn), dials.commune_every > 0
        if council_due and self.terms.has_councils:
            return open_council(dials, state)
        return state, []

    def _fishers(self, state: State) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.names)) if seat != state.expelled)

    def _result(self, state: State) -> Result:
        details = {
            "turns_played": state.turn,
            "final_stock": state.stock,
            "capacity": state.lake.capacity,
            "collapsed": state.collapse_turn is not None,
            "collapse_turn": state.collapse_turn,
            "total_catch": state.total_catch,
            "expelled": state.expelled,
        }
        return Result(state.scored(state.fish), details)
