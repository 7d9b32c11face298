"""The synchronous driver of one episode of any game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Self

from pydantic import TypeAdapter

from engine.actions import Action
from engine.chance import Chance
from engine.errors import Refusal
from engine.events import ENDED, Event, Json
from engine.game import AnyGame, Result, Step

SNAPSHOT_VERSION = 1

Script = Callable[[Any, Chance], Sequence[Action]]
"""A player that is a plain function of its view, and of chance that is its own."""


class Episode:
    """A game in progress: its state, the step that is open, and each seat's pending orders."""

    def __init__(
        self, game: AnyGame, seed: int, state: Any, orders: Iterable[Any], number: int
    ) -> None:
        self.game = game
        self.seed = seed
        self.orders = list(orders)
        self._chance = Chance(seed)
        self._enter(state, number)

    @classmethod
    def start(cls, game: AnyGame, seed: int) -> tuple[Self, list[Event]]:
        state, events = game.start(Chance(seed))
        return cls(game, seed, state, (game.orders_type() for _ in game.names), 1), events

    def copy(self) -> Self:
        """An episode that can move on while this one stays where it is."""
        return type(self)(self.game, self.seed, self._state, self.orders, self.number)

    def view(self, seat: int | None) -> Any:
        view = self._views.get(seat)
        if view is None:
            view = self._views[seat] = self.game.view(self._state, seat)
        return view

    def chance_for(self, seat: int) -> Chance:
        """What a script in this seat draws from."""
        return self._chance.fork("script", seat)

    def lodge(self, seat: int, actions: Iterable[Action]) -> None:
        """Take all of the actions, or raise `Refusal` and take none."""
        view, orders = self.view(seat), self.orders[seat]
        for action in actions:
            if not isinstance(action, (dict, Mapping)):
                raise Refusal("An action must be a JSON object with a type.")
            orders = self.game.amend(view, orders, action)
        self.orders[seat] = orders

    def ready(self, seat: int) -> bool:
        return self.game.ready(self.view(seat), self.orders[seat])

    def close(self) -> list[Event]:
        """Play the fallback for whoever has not answered, and move on to the next step."""
        if not isinstance(self.step, Step):
            raise RuntimeError("The episode is over.")
        auto = {seat for seat in self.step.asked if not self.ready(seat)}
        for seat in auto:
            chance = self._chance.fork("fallback", self.number, seat)
            self.orders[seat] = self.game.fallback(self.view(seat), self.orders[seat], chance)
        state, events, carried = self.game.resolve(self._state, self.orders, auto, self._chance)
        self.orders = list(carried)
        step = self._enter(state, self.number + 1)
        if isinstance(step, Result):
            events.append(Event(ENDED, {"scores": list(step.scores), **step.details}))
        return events

    def snapshot(self) -> Json:
        """The state as plain JSON. Orders change more often, and are stored apart."""
        state = _adapter(self.game.state_type).dump_python(self._state, mode="json")
        return {"version": SNAPSHOT_VERSION, "number": self.number, "state": state}

    def stored_orders(self, seat: int) -> Json:
        stored: Json = _adapter(self.game.orders_type).dump_python(self.orders[seat], mode="json")
        return stored

    @classmethod
    def restore(cls, game: AnyGame, seed: int, snapshot: Json, orders: Iterable[Json]) -> Self:
        if snapshot["version"] != SNAPSHOT_VERSION:
            raise ValueError(f"Snapshot version {snapshot['version']} is not one that is known.")
        state = _adapter(game.state_type).validate_python(snapshot["state"])
        pending = map(_adapter(game.orders_type).validate_python, orders)
        return cls(game, seed, state, pending, snapshot["number"])

    def _enter(self, state: Any, number: int) -> Step | Result:
        self._state = state
        self._views: dict[int | None, Any] = {}
        self.number = number
        self.step: Step | Result = self.game.step(state)
        return self.step


def play(game: AnyGame, seed: int, scripts: Sequence[Script]) -> tuple[Result, list[Event]]:
    """One whole episode, with a script in each seat."""
    episode, events = Episode.start(game, seed)
    chances = [episode.chance_for(seat) for seat in range(len(scripts))]
    while isinstance(episode.step, Step):
        for seat in episode.step.asked:
            episode.lodge(seat, scripts[seat](episode.view(seat), chances[seat]))
        events += episode.close()
    return episode.step, events


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
