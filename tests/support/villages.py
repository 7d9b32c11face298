"""Games of Werewolf with known roles, moved on to the step that a test needs."""

from dataclasses import replace

from engine.werewolf.state import Village
from tests.support.episodes import act, close, data_of, start, state_of, with_state

ROLES = ("villager", "werewolf", "seer", "doctor", "werewolf", "villager", "villager")
WOLF, SEER, DOCTOR, MATE = 1, 2, 3, 4


def table(living=range(7), seed=1, dials=None, roles=ROLES):
    episode = start("werewolf", dials, seed=seed)
    return with_state(
        episode, replace(state_of(episode), roles=roles, village=Village(tuple(living)))
    )


def night(episode, attack, cover=None, inspect=None, second=...):
    moves = {
        DOCTOR: act("heal", target=cover),
        SEER: act("inspect", target=inspect),
        WOLF: act("kill", target=attack),
        MATE: act("kill", target=attack if second is ... else second),
    }
    events = []
    for _ in range(3):
        events += close(episode, {seat: moves[seat] for seat in episode.step.asked})
    return events


def speeches(episode):
    speakers = []
    while episode.step.speech:
        speakers += episode.step.asked
        episode.close()
    return speakers


def day(episode, votes):
    speeches(episode)
    events = []
    while not data_of(events, "exiled"):
        (voter,) = episode.step.asked
        events += close(episode, {voter: act("vote", target=votes.get(voter))})
    return events
