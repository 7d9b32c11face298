"""Episodes for tests of the rules, a step at a time."""

import pytest

from engine import Episode, Refusal, find_variant
from engine.names import GIVEN_NAMES


def game_of(variant, dials=None, seats=None):
    chosen = find_variant(variant).changed(dials or {})
    return chosen.game(GIVEN_NAMES[: seats or chosen.dials.seats])


def start(variant, dials=None, seats=None, seed=1):
    return Episode.start(game_of(variant, dials, seats), seed)[0]


def state_of(episode):
    return episode._state


def with_state(episode, state):
    return Episode(episode.game, episode.seed, state, episode.orders, episode.number)


def act(kind, /, **fields):
    return {"type": kind, **fields}


def close(episode, moves):
    """Lodge each seat's action, or list of actions, and close the step."""
    for seat, actions in moves.items():
        episode.lodge(seat, actions if isinstance(actions, list) else [actions])
    return episode.close()


def refusal(episode, seat, action):
    with pytest.raises(Refusal) as raised:
        episode.lodge(seat, [action])
    return str(raised.value)


def offered(episode, seat):
    return {spec.type for spec in episode.game.offers(episode.view(seat))}


def data_of(events, kind):
    return [event.data for event in events if event.kind == kind]


def only(events, kind):
    (data,) = data_of(events, kind)
    return data
