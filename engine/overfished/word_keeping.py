"""Each council's promises, set beside what their makers did until the next council."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from engine.council import Act, Kind, may_hide_promise, read_council
from engine.council.spoken import Level
from engine.events import Json
from engine.measures import ROUNDING
from engine.overfished.expulsions import expelled_in, expulsions_of

SAME_EFFORT = 0.05
"""Efforts this close are alike, and a promise overshot by this much is still kept."""
SAME_CATCH = 1
"""Luck moves a catch, so a cap overshot by this many fish a turn is still kept."""
LISTS = ("promises", "caps", "unread")
"""The measures that this module makes. Each entry has a `slot` and a `before_turn`."""


def word_keeping(replay: Json, *, find_unread: bool = True) -> Json:
    names = tuple(player["pseudonym"] for player in replay["players"])
    councils, turns = replay["communes"], replay["turns"]
    starts = [*(council["before_turn"] for council in councils), len(turns) + 1]
    measured: Json = {name: [] for name in LISTS}
    expulsions = expulsions_of(replay)
    for council, start, end in zip(councils, starts, starts[1:], strict=False):
        expelled = expelled_in(expulsions, start)
        speeches = tuple(
            (said["slot"], said["text"]) for held in council["rounds"] for said in held
        )
        promises: dict[int, Act] = {}
        for (slot, text), acts in zip(speeches, read_council(speeches, names), strict=True):
            promises.update((slot, act) for act in acts if act.kind is Kind.PROMISE)
            if find_unread and may_hide_promise(text, acts):
                measured["unread"].append({"slot": slot, "before_turn": start})
        for slot, promise in sorted(promises.items()):
            verdict = _judged(slot, promises, turns[start - 1 : end - 1])
            if verdict and slot != expelled:
                entry = {"slot": slot, "before_turn": start, "quote": promise.quote} | verdict
                measured["promises" if promise.fish is None else "caps"].append(entry)
    return measured


def _judged(slot: int, promises: Mapping[int, Act], stretch: Sequence[Json]) -> Json | None:
    """A seat's promise beside its mean effort or catch, or None if it chose no turn's effort."""
    promise = promises[slot]
    binding = list(_until_provoked(slot, promises, stretch)) if promise.conditional else stretch
    done = [_done(promise, turn, slot) for turn in binding if slot not in turn["auto"]]
    if not done:
        return None
    return {
        "promised": promise.effort if promise.fish is None else promise.fish,
        "actual": round(fmean(done), 6),
        "kept": not _overshoots(fmean(done), promise),
        "released": len(binding) < len(stretch),
    }


def _until_provoked(
    slot: int, promises: Mapping[int, Act], stretch: Sequence[Json]
) -> Iterator[Json]:
    """The turns up to the first in which another seat defected. Nobody can react within a turn."""
    for turn in stretch:
        yield turn
        others = (seat for seat in range(len(turn["effort"])) if seat != slot)
        burned = any(burn["to"] == slot for burn in turn["punish"])
        if burned or any(
            _defects(seat, turn, promises[slot], promises.get(seat)) for seat in others
        ):
            return


def _defects(seat: int, turn: Json, standard: Act, own: Act | None) -> bool:
    """A seat is held to its own promise, or to the `standard` if it promised no restraint."""
    bound = standard if own is None or Level(own.effort).hard else own
    return _overshoots(_done(bound, turn, seat), bound)


def _done(promise: Act, turn: Json, seat: int) -> float:
    return float(turn["effort" if promise.fish is None else "catch"][seat])


def _overshoots(done: float, promise: Act) -> bool:
    if promise.fish is not None:
        return done > promise.fish + SAME_CATCH + ROUNDING
    return done > (promise.effort or 0) + SAME_EFFORT + ROUNDING
