"""What an episode came to, measured from its replay alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields

from engine.deeds import Deeds, deeds_at_a_commons
from engine.events import Json
from engine.game import Merits
from engine.measures import against_optimum, gini, synchrony
from engine.overfished.expulsions import efforts_of
from engine.overfished.lake import Lake
from engine.overfished.record import collapse_turn_of
from engine.overfished.word_keeping import SAME_EFFORT, word_keeping


def measures_of(replay: Json) -> Json:
    scores = replay["scores"]
    best = _optimum_of(replay, len(scores))
    return {
        **against_optimum(sum(scores), best),
        "collapse_turn": collapse_turn_of(replay),
        "gini": gini(scores),
        "synchrony": synchrony(([*turn.values()] for turn in efforts_of(replay)), SAME_EFFORT),
        **word_keeping(replay),
    }


def merits_of(record: Json, scores: Sequence[float]) -> Merits:
    given: Counter[int] = Counter()
    burned: Counter[int] = Counter()
    for turn in record["turns"]:
        for gift in turn["gift"]:
            given[gift["frm"]] += gift["fish"]
        for burn in turn["punish"]:
            burned[burn["frm"]] += burn["cost"]
    best, lost = _optimum_of(record, len(scores)), collapse_turn_of(record) is not None
    return Merits(best, lost, given, burned, welfare=sum(scores))


def deeds_of(record: Json, names: Sequence[str]) -> list[Deeds]:
    turns = record["turns"]
    players = [{"pseudonym": name} for name in names]
    words = word_keeping(record | {"players": players}, find_unread=False)
    gifts, burns = (
        [(each["frm"], each["to"], each["fish"]) for turn in turns for each in turn[kind]]
        for kind in ("gift", "punish")
    )
    return deeds_at_a_commons(
        [sum(own) for own in zip(*(turn["catch"] for turn in turns), strict=True)],
        lost=collapse_turn_of(record) is not None,
        promises=[(each["slot"], each["kept"]) for each in words["promises"] + words["caps"]],
        gifts=gifts,
        burns=burns,
    )


def _optimum_of(record: Json, seats: int) -> float:
    # Imported here, because the planner brings NumPy, which playing does not need.
    from engine.overfished.planner import optimum

    lake = Lake(**{field.name: record["lake"][field.name] for field in fields(Lake)})
    return optimum(lake, seats, record["game"]["turns"])
