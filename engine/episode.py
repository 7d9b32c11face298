"""One episode of any game, and the loop that plays it without pauses."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Self, cast

from pydantic import TypeAdapter

from engine.actions import Action
from engine.chance import Chance
from engine.errors import Refusal
from engine.events import ENDED, Event, Json
from engine.game import AnyGame, Result, Step

SNAPSHOT_VERSION = 1

Script = Callable[[Any, Chance], Sequence[Action]]
"""A scripted player: a function from its view and its own random draws to its actions."""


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
        """Return a copy that can be played on without changing this episode."""
        return type(self)(self.game, self.seed, self._state, self.orders, self.number)

    def view(self, seat: int | None) -> Any:
        view = self._views.get(seat)
        if view is None:
            view = self._views[seat] = self.game.view(self._state, seat)
        return view

    def chance_for(self, seat: int) -> Chance:
        """Return the source of random draws for a script in this seat."""
        return self._chance.fork("script", seat)

    def draw_from(self, chance: Chance) -> None:
        """Take all later luck, and the draws of scripts, from another source than the seed."""
        self._chance = chance

    def lodge(self, seat: int, actions: Iterable[Action]) -> None:
        """Take all of the actions, or raise `Refusal` and take none."""
        view, orders = self._views.get(seat) or self.view(seat), self.orders[seat]
        for action in actions:
            if type(action) is not dict and not isinstance(action, Mapping):
                raise Refusal("An action must be a JSON object with a type.")
            orders = self.game.amend(view, orders, action)
        self.orders[seat] = orders

    def ready(self, seat: int) -> bool:
        return self.game.ready(self.view(seat), self.orders[seat])

    def close(self) -> list[Event]:
        """Play the fallback for whoever has not answered, and move on to the next step."""
        if not isinstance(self.step, Step):
            raise RuntimeError("The episode is over.")
        # Here and in `lodge`, a view that is made already is taken without a call, for speed.
        ready, orders, seen = self.game.ready, self.orders, self._views.get
        auto = {at for at in self.step.asked if not ready(seen(at) or self.view(at), orders[at])}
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


class Playthrough:
    """Plays an episode without pauses. Every headless game runs through this loop.

    Iterating yields each step as it opens, and the caller lodges any actions of the `unscripted`
    seats. Then the scripts move, `on_move` is told of each, and the step closes. With
    `begun`, an episode and its events so far, play goes on from there.
    """

    def __init__(
        self,
        game: AnyGame,
        seed: int,
        scripts: Sequence[Script] | Mapping[int, Script],
        unscripted: Container[int] = (),
        on_move: Callable[[Step, int, Sequence[Action]], None] | None = None,
        begun: tuple[Episode, list[Event]] | None = None,
    ) -> None:
        self.episode, self.events = begun or Episode.start(game, seed)
        self._chances = [self.episode.chance_for(seat) for seat in range(len(game.names))]
        self._scripts, self._unscripted, self._on_move = scripts, unscripted, on_move

    def __iter__(self) -> Iterator[Step]:
        episode, chances, scripts = self.episode, self._chances, self._scripts
        unscripted, on_move = self._unscripted, self._on_move
        while isinstance(step := episode.step, Step):
            yield step
            for seat in step.asked:
                if seat not in unscripted:
                    actions = scripts[seat](episode.view(seat), chances[seat])
                    episode.lodge(seat, actions)
                    if on_move:
                        on_move(step, seat, actions)
            self.events += episode.close()

    def finish(self) -> Result:
        """Play any steps that are left, and return the result."""
        for _ in self:
            pass
        return cast(Result, self.episode.step)


def play(game: AnyGame, seed: int, scripts: Sequence[Script]) -> tuple[Result, list[Event]]:
    """Play a whole episode, with a script in each seat."""
    playthrough = Playthrough(game, seed, scripts)
    return playthrough.finish(), playthrough.events


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
