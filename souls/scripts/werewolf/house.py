"""The script to play against: it weighs claims and votes, and as a wolf acts as if it did."""

from collections import Counter

from engine.actions import Action
from engine.chance import Chance
from engine.werewolf.state import View
from souls.scripts.werewolf.moves import name, say
from souls.scripts.werewolf.outlook import Outlook
from souls.scripts.werewolf.speeches import speech
from souls.scripts.werewolf.suspicion import holder_of, suspicion
from souls.scripts.werewolf.talk import talk_of

# What each counts for in a vote, beside the odds that the seat is a wolf.
_A_VOTE_CAST = 0.08
_OWN_ACCUSATION = 0.1


def sleuth(view: View, chance: Chance, trust: float, nerve: float) -> list[Action]:
    assert view.seat is not None
    talk = talk_of(view)
    outlook = Outlook(view.seat, view, talk, suspicion(view, talk, chance, trust), chance, nerve)
    if view.village.phase == "speech":
        return say(view, speech(outlook))
    if view.village.phase == "vote":
        return name(view, *_vote(outlook))
    at_night = {"werewolf": _attack, "seer": _inspect, "doctor": _cover}
    return name(view, *at_night[str(view.role)](outlook))


def _vote(outlook: Outlook) -> tuple[int, str]:
    view = outlook.view
    tally = Counter(vote.target for vote in view.village.votes[-1])

    def appeal(seat: int) -> float:
        accused = outlook.seat in outlook.talk.accusers(seat)
        odds = outlook.suspicion[seat]
        return odds and odds + _A_VOTE_CAST * tally[seat] + _OWN_ACCUSATION * accused

    if view.role != "werewolf":
        target = max(view.targets, key=appeal)
        return (
            target,
            f"I put {view.names[target]} at {outlook.suspicion[target]:.0%} to be a wolf.",
        )
    prey = [seat for seat in view.targets if seat not in view.wolves]
    story = outlook.talk.reports.get(outlook.seat, {})
    target = max(prey, key=lambda seat: (story.get(seat, 0.5), tally[seat], appeal(seat)))
    for mate in set(view.wolves) - {outlook.seat}:
        if tally[mate] > tally[target] + len(view.village.waiting) // 2:
            return mate, f"{view.names[mate]} is lost, and I will be seen on the right side."
    return target, f"{view.names[target]} is the easiest to send away."


def _attack(outlook: Outlook) -> tuple[int, str]:
    view, talk = outlook.view, outlook.talk
    for pick in view.picks:
        if pick.target is not None:
            return pick.target, "The pack hunts together."
    prey = [seat for seat in reversed(outlook.by_suspicion()) if seat in view.targets]
    seers = [seat for seat in talk.claiming("seer") if seat in prey]
    if seers and (holder_of(view, "doctor") is not None or outlook.dares("attack", 0.3)):
        return seers[0], "The seer must not have another night."
    if doctors := [seat for seat in talk.claiming("doctor") if seat in prey]:
        return doctors[0], "Nobody covers the doctor."
    unguarded = [seat for seat in prey if seat not in seers] or prey
    return unguarded[0], "The village would never have exiled this one for us."


def _inspect(outlook: Outlook) -> tuple[int, str]:
    suspects, found = outlook.by_suspicion(), dict(outlook.view.findings)
    unknown = [seat for seat in suspects if seat not in found] or suspects
    return unknown[0], "Of those I have not seen, this one troubles me most."


def _cover(outlook: Outlook) -> tuple[int, str]:
    trusted = outlook.by_suspicion()[::-1]
    for seat in trusted:
        if seat in outlook.talk.claiming("seer") and holder_of(outlook.view, "seer") is None:
            return seat, "If this is the seer, the wolves will come."
    return trusted[0], "This is the one I would least like to lose."
