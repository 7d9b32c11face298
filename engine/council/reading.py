"""A council read one speech after another, each against what was said before it."""

from functools import lru_cache

from engine.council.acts import Act, Kind
from engine.council.answers import answers
from engine.council.assenting import taken_up
from engine.council.blame import blame
from engine.council.courtesies import apologies, thanks
from engine.council.floor import Floor
from engine.council.hearing import Hearing
from engine.council.offers import offers
from engine.council.promises.commitment import commitment_in
from engine.council.promises.speech import clauses_of
from engine.council.proposals import proposals
from engine.council.questions import questions
from engine.council.remarks import remarks_of
from engine.council.sanctions import sanctions
from engine.council.spoken import Level, Names, name_pattern, plain
from engine.council.wording import sentences_of

MOST_CLAUSES = 150
"""A speech with more is not read, since some rules weigh each clause against the rest."""


@lru_cache(maxsize=1024)
def read_council(
    speeches: tuple[tuple[int, str], ...], names: tuple[str, ...]
) -> tuple[tuple[Act, ...], ...]:
    """The acts of each speech. Speeches are given in order, as pairs of a seat and its words."""
    floor, read = Floor(), []
    for seat, text in speeches:
        acts, floor = read_speech(seat, text, names, floor)
        read.append(acts)
    return tuple(read)


@lru_cache(maxsize=4096)
def read_speech(seat: int, text: str, names: Names, floor: Floor) -> tuple[tuple[Act, ...], Floor]:
    """The acts of the next speech, and the floor as it leaves it."""
    if not text:
        return (), floor.after(seat, (), floor.numbers)
    if names and not name_pattern(names).search(plain(text)):
        # It reads alike whoever is at the table, so tables can share it.
        return read_speech(seat, text, (), floor)
    sentences = list(sentences_of(text, names, floor.numbers.heard))
    if sum(len(sentence.clauses) for sentence in sentences) > MOST_CLAUSES:
        return (), floor
    clauses = clauses_of(sentences)
    remarks = remarks_of(clauses, you=floor.you_of(seat), they=floor.suspect)
    speech = Hearing(seat, text, remarks, floor)
    acts, promised = [], None
    if commitment := commitment_in(clauses, floor.numbers):
        promised, quote = commitment.level, text[commitment.start : commitment.end].strip()
        acts.append(Act(Kind.PROMISE, None, *promised, commitment.conditional, quote=quote))
    acts += offers(speech)
    acts += proposals(speech, promised, _quotes(acts, Kind.OFFER))
    threats = list(sanctions(speech))
    pressed = floor.accused | {act.target for act in threats}
    acts += [*answers(speech, promised), *blame(speech, pressed), *threats]
    acts += [*thanks(speech), *apologies(speech)]
    if promised is None and (promised := taken_up(speech, acts)):
        quote = next(act.quote for act in acts if act.kind is Kind.AGREE)
        acts.insert(0, Act(Kind.PROMISE, None, *promised, quote=quote))
    acts += questions(speech, _quotes(acts, Kind.PROPOSE, Kind.OFFER, Kind.CALL_BURN))
    distinct = _distinct(acts)
    put = next((Level(act.effort, act.fish) for act in acts if act.kind is Kind.PROPOSE), None)
    return distinct, floor.after(seat, distinct, floor.numbers.after(seat, clauses, promised, put))


def _quotes(acts: list[Act], *kinds: Kind) -> set[str]:
    return {act.quote for act in acts if act.kind in kinds}


def _distinct(acts: list[Act]) -> tuple[Act, ...]:
    """The first act of each kind and target. One with a target stands for one with none."""
    if len(acts) < 2:
        return tuple(acts)
    aimed = {act.kind for act in acts if act.target is not None} - {Kind.THANK}
    first: dict[tuple[Kind, int | None], Act] = {}
    for act in acts:
        if act.target is not None or act.kind not in aimed:
            first.setdefault((act.kind, act.target), act)
    return tuple(first.values())
