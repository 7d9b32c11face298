"""Meadow through the game contract."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import fields, replace
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from engine.actions import Action, ActionSpec, NumberField, SeatField, TextField, spec_for
from engine.breakdown import Breakdown
from engine.chance import Chance
from engine.deeds import Deeds
from engine.errors import Refusal
from engine.events import Event, Json
from engine.game import Forecast, Game, Merits, Result, Step
from engine.meadow.breakdown import breakdown_of
from engine.meadow.dials import PRESETS, MeadowDials
from engine.meadow.measures import deeds_of, merits_of
from engine.meadow.round import ROUND_CLOSED, ROUND_RECORD, play_round, public_json
from engine.meadow.state import Ledger, Orders, Scene, State, Terms, View

_NO_ORDERS = Orders()
_TERMS = [field.name for field in fields(Terms)]


@lru_cache(maxsize=1024)
def _round(seats: tuple[int, ...], turn: int) -> Step:
    return Step("round", seats, turn, f"Round {turn}")


def _rounds(events: Sequence[Event]) -> list[Json]:
    return [event.data for event in events if event.kind == ROUND_RECORD]


class Meadow(Game[MeadowDials, State, View, Orders]):
    name = "meadow"
    seat_range = (2, 12)
    presets = PRESETS
    has_optimum = True
    score_unit = "grass"
    live_changes: ClassVar[Mapping[str, Any]] = {"end_when_empty": True}
    dials_type = MeadowDials
    state_type = State
    orders_type = Orders

    def __init__(self, dials: MeadowDials, names: Sequence[str]) -> None:
        super().__init__(dials, names)
        self._terms_json = {name: getattr(dials, name) for name in _TERMS}
        self.terms = Terms(**self._terms_json)
        self._seats = tuple(range(len(names)))
        self._plain_demands = [Orders(amount) for amount in range(dials.max_harvest + 1)]
        self._ends_when_bare = dials.end_when_empty

    def forecast(self) -> Forecast:
        return Forecast(self.terms.turns, 0)

    def start(self, chance: Chance) -> tuple[State, list[Event]]:
        stock, nothing = self.terms.stock_start, (0.0,) * len(self.names)
        state = State(
            stock=stock,
            scene=Scene(1, round(stock, 2), collapsed=False, last_total=None, messages=()),
            ledger=Ledger(nothing, (), nothing, nothing),
            sanctioned=(None,) * len(self.names),
            sanctions_total=0,
            collapse_turn=None,
            history=(),
            logbooks=((),) * len(self.names),
        )
        return state, [Event("meadow_opened", dict(self._terms_json))]

    def step(self, state: State) -> Step | Result:
        turn = state.scene.turn
        if not self._is_over(state.scene):
            return _round(self._seats, turn)
        details = {
            "turns_played": turn - 1,
            "final_stock": state.stock,
            "capacity": self.terms.stock_capacity,
            "collapsed": state.collapse_turn is not None,
            "collapse_turn": state.collapse_turn,
            "total_catch": sum(state.ledger.harvested),
            "harvested": list(state.ledger.harvested),
            "sanctions": state.sanctions_total,
        }
        return Result(state.ledger.scores, details)

    def view(self, state: State, seat: int | None) -> View:
        ledger = state.ledger
        shown = ledger if self.terms.ledger_public else None
        if seat is None:
            return View(None, self.names, self.terms, state.scene, shown, history=state.history)
        known = (
            seat,
            self.names,
            self.terms,
            state.scene,
            shown,
            ledger.scores[seat],
            ledger.last_harvests[seat],
            state.sanctioned[seat],
            state.history,
            state.logbooks[seat],
            state.earlier,
            state.earlier_logbooks[seat] if state.earlier else (),
        )
        return tuple.__new__(View, known)  # At half the cost of `View(*known)`.

    def board(self, view: View) -> Json:
        return public_json(view.scene, view.ledger)

    def offers(self, view: View) -> Sequence[ActionSpec]:
        if view.seat is None or self._is_over(view.scene):
            return ()
        return self._offers[view.seat]

    def amend(self, view: View, orders: Orders, action: Action) -> Orders:
        kind, amount, terms = action.get("type"), action.get("amount"), self.terms
        # Nearly every action of a scripted table is this one, and checking it in full is a
        # quarter of the episode's time.
        if (
            orders is _NO_ORDERS
            and kind == "harvest"
            and type(amount) is int
            and 0 <= amount <= terms.max_harvest
            and view.seat is not None
            and view.scene.turn <= terms.turns
            and not self._ends_when_bare
        ):
            return self._plain_demands[amount]
        if kind == "burn" and not terms.sanctions_enabled:
            raise Refusal("This meadow has no sanctions. You can only answer with your harvest.")
        if kind == "say" and not terms.chat_enabled:
            raise Refusal("This meadow has no chat. You can only answer with your harvest.")
        given = spec_for(self.offers(view), kind).read(action)
        if kind == "harvest":
            return Orders(given["amount"], orders.sanction, orders.message)
        if kind == "burn":
            return Orders(orders.demand, given["target"], orders.message)
        return Orders(orders.demand, orders.sanction, given["text"])

    def ready(self, view: View, orders: Orders) -> bool:
        return orders.demand is not None

    def fallback(self, view: View, orders: Orders, chance: Chance) -> Orders:
        return replace(orders, demand=0)

    def without_words(self, orders: Orders) -> Orders:
        return replace(orders, message="")

    def resolve(
        self, state: State, orders: Sequence[Orders], auto: Set[int], chance: Chance
    ) -> tuple[State, list[Event], Sequence[Orders]]:
        state, events = play_round(self.terms, state, orders, auto)
        return state, events, [_NO_ORDERS] * len(orders)

    def merits(self, events: Sequence[Event]) -> Merits:
        # The messages count for nothing, so the whole record need not be put together.
        return merits_of({"game": self._terms_json, "turns": _rounds(events)}, len(self.names))

    def deeds(self, events: Sequence[Event]) -> list[Deeds]:
        return deeds_of(self.record(events))

    def breakdown(self, events: Sequence[Event]) -> Breakdown:
        return breakdown_of(self.terms, _rounds(events))

    def record(self, events: Sequence[Event]) -> Json:
        said = (event.data["messages"] for event in events if event.kind == ROUND_CLOSED)
        turns = [
            turn | {"messages": [{"slot": each["seat"], "text": each["text"]} for each in messages]}
            for turn, messages in zip(_rounds(events), said, strict=True)
        ]
        return {"game": dict(self._terms_json), "turns": turns}

    def _is_over(self, scene: Scene) -> bool:
        bare = self._ends_when_bare and not scene.stock and scene.collapsed
        return bare or scene.turn > self.terms.turns

    @cached_property
    def _offers(self) -> list[tuple[ActionSpec, ...]]:
        """A table of baselines may never need these."""
        return [self._offers_to(seat) for seat in self._seats]

    def _offers_to(self, seat: int) -> tuple[ActionSpec, ...]:
        """Lists a seat's actions. A null target or an empty text takes an earlier one back."""
        amount = NumberField("amount", "Harvest", 0, self.terms.max_harvest, whole=True)
        specs = [ActionSpec("harvest", "Harvest", (amount,), answers=True)]
        if self.terms.sanctions_enabled:
            others = {other: name for other, name in enumerate(self.names) if other != seat}
            target = SeatField("target", "Sanction", others, optional=True)
            specs.append(ActionSpec("burn", "Sanction", (target,)))
        if self.terms.chat_enabled:
            message = TextField("text", "Your message", self.terms.chat_max_chars)
            specs.append(ActionSpec("say", "Say", (message,)))
        return tuple(specs)
