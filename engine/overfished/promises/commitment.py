"""The one effort, if any, to which a speech binds its speaker."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.overfished.promises import vocabulary as v
from engine.overfished.promises.acts import Kind
from engine.overfished.promises.assent import assents
from engine.overfished.promises.floor import HARD_FISHING, Floor, sole
from engine.overfished.promises.speech import REACH, Said, taken_back

_PROVOCATION = v.any_of(r"burn\w*|any(?:one|body)|someone|cheat\w*|defect\w*|^you")
_YIELD = v.any_of(r"(?:i am )?(?:only |still |barely )*(?:getting|catching|landing)")
_CORRECTION = v.any_of(
    r"(?:(?:no|wait|sorry) )*(?:make (?:it|that)|i mean|actually$|on second thoughts?)"
)


@dataclass(frozen=True, slots=True)
class Commitment:
    effort: float
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class _Claim:
    effort: float
    at: int
    """The clause that makes it."""
    source: int
    """The clause that has its number, or `at` if another speaker named it."""


def commitment_in(speech: Sequence[Said], floor: Floor) -> Commitment | None:
    """A number of the speaker's own outweighs one that they refer to, and that any assent."""
    claims = list(_pledges(speech, floor)) or list(_references(speech))
    claims = claims or [_Claim(effort, at, at) for at, effort in assents(speech, floor)]
    if claims and _corrected(speech, claims[0].at):
        claims = [claim for claim in claims[1:] if claim.effort != claims[0].effort]
    if not claims or sole({claim.effort for claim in claims}) is None:
        return None
    claim = claims[0]
    if taken_back(speech[claim.at + 1 :], claim.effort):
        return None
    first, last = sorted((claim.at, claim.source))
    return Commitment(claim.effort, speech[first].sentence.start, speech[last].sentence.end)


def _corrected(speech: Sequence[Said], at: int) -> bool:
    return any(_CORRECTION.match(said.clause.text) for said in speech[at + 1 : at + 3])


def _pledges(speech: Sequence[Said], floor: Floor) -> Iterator[_Claim]:
    for at, said in enumerate(speech):
        kind, effort = said.act.kind, said.act.effort
        if effort is None or not said.firm:
            continue
        if kind in (Kind.PLEDGE, Kind.JOIN):
            if not _is_threat_or_news(speech, at, effort):
                yield _Claim(effort, at, at)
        elif kind is Kind.NUMBER and effort == 1 and _is_defiant(speech, at):
            yield _Claim(effort, at, at)
        elif kind is Kind.NUMBER:
            for beside in _neighbours(speech, at):
                other = speech[beside]
                owned = other.act.kind in (Kind.OATH, Kind.HOLD, Kind.JOIN, Kind.COPY)
                agreed = other.act.kind in (Kind.AGREE, Kind.NOD) and effort in floor.heard
                if other.act.kind is Kind.INTENT and beside < at:
                    lasting = effort in floor.heard or v.SPAN.search(said.clause.text)
                    owned = other.sentence is said.sentence or bool(lasting) or effort == 0
                if other.firm and (owned or agreed):
                    yield _Claim(effort, beside, at)


def _is_threat_or_news(speech: Sequence[Said], at: int, effort: float) -> bool:
    """`You burn me, I go flat out`, and `I'm fishing at 40% and only getting five`."""
    own = speech[at]
    before, after = speech[max(at - 3, 0) : at], speech[at + 1 : at + 2]
    if effort > HARD_FISHING:
        return any(
            s.sentence is own.sentence and _PROVOCATION.search(s.clause.text) for s in before
        )
    return own.clause.text.startswith("i am") and any(_YIELD.match(s.clause.text) for s in after)


def _is_defiant(speech: Sequence[Said], at: int) -> bool:
    """Nobody opens with `full effort from here on` as advice to the rest."""
    return at == 0 and v.SPAN.search(speech[at].clause.text) is not None


def _neighbours(speech: Sequence[Said], at: int) -> Iterator[int]:
    for step in (-1, 1):
        places = (at + step * distance for distance in range(1, REACH))
        within = (place for place in places if 0 <= place < len(speech))
        yield from [place for place in within if speech[place].act.kind is not Kind.FILLER][:1]


def _references(speech: Sequence[Said]) -> Iterator[_Claim]:
    """`I'll keep it there` and `I'll do the same`, after a number in the same speech."""
    source, effort = 0, None
    for at, said in enumerate(speech):
        act = said.act
        if act.effort is not None and act.kind is not Kind.OTHER:
            # A high number mentioned in passing is a guess at somebody else's effort.
            if act.kind is not Kind.MENTION or act.effort <= HARD_FISHING:
                source, effort = at, act.effort
        elif effort is not None and said.firm and act.named is None:
            # In "I fished 60%. Count me in." what is joined is the table's number.
            text, together = said.clause.text, speech[source].sentence is said.sentence
            points_back = (
                text.startswith("i ") and "i am" not in text and (together or " that" in text)
            )
            confession = speech[source].act.kind is Kind.OWN_PAST and not points_back
            if act.kind is Kind.HOLD or (act.kind is Kind.JOIN and not confession):
                yield _Claim(effort, at, source)
