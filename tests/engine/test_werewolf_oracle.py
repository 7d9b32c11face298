"""Our Werewolf beside Kaggle's, move for move. docs/development.md says how to run this."""

from collections import Counter
from random import Random

import pytest

from engine.chance import Chance
from engine.episode import Episode
from engine.game import Step
from engine.names import GIVEN_NAMES
from engine.werewolf import Werewolf
from engine.werewolf.dials import WerewolfDials

kaggle = pytest.importorskip("kaggle_environments", reason="Kaggle's package is optional")
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning:kaggle_environments")

GAMES = 200
IDS = [f"Player {number}" for number in range(1, 8)]
THEIR_ACTIONS = {"chat": "Chat", "vote": "Vote", "kill": "Vote", "heal": "Heal"}


class SameDraws:
    """Stands in for Kaggle's `random`: our draws, among candidates that their engine chose."""

    def __init__(self, seed):
        self.chance, self.table = Chance(seed), None

    def choice(self, candidates):
        state = self.table.game_state
        day = state.day_count
        name = ("attack", day + 1) if state.phase == "Night" else ("exile", day)
        return self.chance.generator(*name).choice(sorted(candidates))

    def randrange(self, _):
        day = self.table.game_state.day_count
        return self.chance.generator("first_voter", day).choice(their_living(self.table))


def their_table(roles):
    agents = [
        {"id": name, "role": role.title(), "agent_id": "random"}
        for name, role in zip(IDS, roles, strict=True)
    ]
    table = kaggle.make("werewolf", configuration={"agents": agents}, debug=True)
    table.reset(len(IDS))
    return table


def their_living(table):
    return tuple(IDS.index(player.id) for player in table.game_state.alive_players())


def their_asked(table):
    return tuple(seat for seat, player in enumerate(table.state) if player.status == "ACTIVE")


def their_action(table, seat, action):
    seen = table.state[seat].observation["raw_observation"]
    kwargs = {"day": seen["day"], "phase": seen["game_state_phase"], "actor_id": IDS[seat]}
    kind = THEIR_ACTIONS.get(action["type"], "Inspect")
    if kind == "Chat":
        kwargs["message"] = action["message"]
    elif action["target"] is not None:
        kwargs["target_id"] = IDS[action["target"]]
    elif kind == "Vote":
        kwargs["target_id"] = "-1"
    else:
        kind = "NoOp"
    return {"action_type": f"{kind}Action", "kwargs": kwargs}


def random_action(game, view, lots, shyness):
    (offer,) = game.offers(view)
    if offer.type == "chat":
        return {"type": "chat", "message": lots.choice(["", "Not me."])}
    target = None if lots.random() < shyness else lots.choice(view.targets)
    return {"type": offer.type, "target": target}


def play_both(seed, draws):
    game = Werewolf(WerewolfDials(), GIVEN_NAMES[:7])
    episode, events = Episode.start(game, seed)
    table = draws.table = their_table([episode.view(seat).role for seat in range(7)])
    lots, shyness = Random(seed), (0, 0.1, 0.3, 0.8)[seed % 4]
    while isinstance(episode.step, Step):
        # Our nights have three watches whoever lives, so one may ask nobody.
        if asked := episode.step.asked:
            assert asked == their_asked(table), f"seed {seed}, {episode.step.title}"
            actions = [None] * 7
            for seat in asked:
                action = random_action(game, episode.view(seat), lots, shyness)
                episode.lodge(seat, [action])
                actions[seat] = their_action(table, seat, action)
            table.step(actions)
        events += episode.close()
        if not isinstance(episode.step, Step) or episode.step.asked:
            assert episode.view(None).village.living == their_living(table), f"seed {seed}"
    assert table.done, f"seed {seed}"
    assert episode.step.scores == tuple(player.reward for player in table.state), f"seed {seed}"
    return events


def hard_cases(events):
    for event in events:
        if event.kind == "saved":
            yield "save"
        elif event.kind == "ended":
            yield f"{event.data['winner']} won"
        elif event.kind in ("attacked", "exiled"):
            kind, day = "picked" if event.kind == "attacked" else "voted", event.data["day"]
            named = [e.data["target"] for e in events if e.kind == kind and e.data["day"] == day]
            if set(named) == {None}:
                yield f"nobody {kind}"
            elif None in named:
                yield f"not all {kind}"
            if len(set(named) - {None}) > 1 and event.data.get("by_lot", True):
                yield f"{kind} a tie"


def test_both_engines_agree_on_who_is_asked_who_lives_and_who_wins(monkeypatch):
    # Kaggle has its own schemas checked anew at each move, which takes most of a game's time.
    monkeypatch.setattr("jsonschema.Draft202012Validator.check_schema", lambda schema: None)
    met = Counter()
    for seed in range(GAMES):
        draws = SameDraws(seed)
        for module in ("vote", "ordering"):
            protocols = "kaggle_environments.envs.werewolf.game.protocols"
            monkeypatch.setattr(f"{protocols}.{module}.random", draws)
        met.update(hard_cases(play_both(seed, draws)))

    print(dict(met))
    assert len(met) == 9
    assert min(met.values()) >= 10
