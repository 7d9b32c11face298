"""Who fishes which lake."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from engine.chance import Chance
from engine.trials.dials import TrialsDials
from engine.trials.state import Crew


def crew_size(dials: TrialsDials, cast: int) -> int:
    """As near to `boats` as lets everybody fish once, and somebody watch each time."""
    return min(max(dials.boats, math.ceil(cast / dials.trials)), cast - 1)


def draw_crews(dials: TrialsDials, cast: int, chance: Chance) -> tuple[Crew, ...]:
    """Those who have fished least go next, and lots decide among them."""
    fished, crews = Counter[int](), []
    for number in range(dials.trials):
        lots = chance.generator("crew", number)
        queue = sorted(lots.sample(range(cast), cast), key=fished.__getitem__)
        crew = queue[: crew_size(dials, cast)]
        lots.shuffle(crew)
        fished.update(crew)
        crews.append(tuple(crew))
    return tuple(crews)


def crew_at(crews: Sequence[Crew], stage: int, cast: int) -> Crew:
    """On the shore everybody speaks, and the first speaker moves on by one each time."""
    if stage % 2 == 0:
        return crews[stage // 2]
    return tuple((stage // 2 + place) % cast for place in range(cast))


def mean_scores(crews: Sequence[Crew], scores: Sequence[Sequence[int]], cast: int) -> list[float]:
    """Each seat's mean over its own lakes."""
    lakes = [dict(zip(crew, held, strict=True)) for crew, held in zip(crews, scores, strict=True)]
    return [fmean([lake[seat] for lake in lakes if seat in lake]) for seat in range(cast)]
