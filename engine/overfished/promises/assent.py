"""Assent: which of `agreed`, `same here` and `ok` take up a number on the floor."""

from collections.abc import Iterator, Sequence

from engine.overfished.promises import vocabulary as v
from engine.overfished.promises.acts import Kind
from engine.overfished.promises.floor import Floor, sole
from engine.overfished.promises.speech import REACH, Said

_ASSENTS = (Kind.JOIN, Kind.COPY, Kind.AGREE)
_REMARKS = (Kind.OTHER, Kind.PROPOSAL, Kind.MENTION, Kind.OWN_PAST, Kind.INTENT)
_NO_FRILLS = v.any_of(r"no (?:burns?|games|nonsense|drama)")
_TO_OTHERS = v.any_of(r"everyone|everybody|(?:^|\d )all$|please|propos\w+|suggest\w*|@\d+")
_COURTESIES = (Kind.FILLER, Kind.NOD, Kind.AGREE, Kind.NUMBER)
_VIGILANCE = v.any_of(r"i (?:will|am) (?:be |still )?(?:watch\w*|burn\w*|keep\w* (?:an eye|watch))")
_DISSENT = v.any_of(
    r"too (?:high|low|much|little|strict)|no way|nah|^no$|lol ok|lmao|disagree|rather"
    r"|need (?:more|to)"
    r"|i (?:will|can|am|do) not(?! (?:burn|punish|be the|hesitate|tolerate|cheat|start))"
)


def assents(speech: Sequence[Said], floor: Floor) -> Iterator[tuple[int, float]]:
    """The place of each clause that assents, and the effort that it takes up."""
    if any(_DISSENT.search(said.clause.text) for said in speech):
        return
    own = {
        said.act.effort
        for said in speech
        if said.act.effort is not None
        and (said.act.kind is not Kind.OTHER or said.clause.text.startswith("i "))
        and said.act.kind is not Kind.OWN_PAST
    }
    terse = all(said.act.kind not in _REMARKS for said in speech)
    for at, said in enumerate(speech):
        kind, effort = said.act.kind, said.act.effort
        if terse and said.clause.text in ("you have my word", "i will", "i can"):
            kind = Kind.JOIN
        echo = kind is Kind.NUMBER and _is_whole_sentence(speech, at)
        if not said.firm or not (kind in _ASSENTS or echo or (terse and kind is Kind.NOD)):
            continue
        if _has_reservation(speech, at):
            return
        if effort is None and (kind is Kind.JOIN or _stands_alone(speech, at, own)):
            effort = (
                sole(own)
                if kind is Kind.AGREE and _restates(speech, at)
                else floor.meant_by(kind, _addressee(speech, at))
            )
        if effort is not None and effort in floor.heard and own <= {effort}:
            yield at, effort


def _is_whole_sentence(speech: Sequence[Said], at: int) -> bool:
    """Whether a number stands by itself, with no word of whose it is or who should keep to it."""
    return all(
        said is speech[at]
        or said.act.kind in (Kind.FILLER, Kind.NOD)
        or _NO_FRILLS.match(said.clause.text)
        for said in speech[max(at - REACH, 0) : at + REACH]
        if said.sentence is speech[at].sentence
    ) and not any(
        _TO_OTHERS.search(said.clause.text) or said.sentence.question
        for said in speech[max(at - 2, 0) : at + 4]
    )


def _restates(speech: Sequence[Said], at: int) -> bool:
    """Whether the number comes straight after, as in `agreed, 40% is sensible`."""
    return any(said.act.effort is not None for said in speech[at + 1 : at + 3])


def _has_reservation(speech: Sequence[Said], at: int) -> bool:
    return any(
        "but" in said.clause.links and not _VIGILANCE.match(said.clause.text)
        for said in speech[at + 1 : at + 4]
    )


def _stands_alone(speech: Sequence[Said], at: int, own: set[float]) -> bool:
    """Whether `agreed` is to the number, and not to a remark that comes with it."""
    earlier = [s for s in speech[max(at - REACH, 0) : at] if s.sentence is speech[at].sentence]
    if speech[at].act.kind is Kind.COPY and any(s.act.kind not in _COURTESIES for s in earlier):
        return False
    if own:
        return True
    return not any(
        said.act.kind in (Kind.OTHER, Kind.OWN_PAST)
        and not _VIGILANCE.match(said.clause.text)
        and (
            v.ACCUSING.search(said.clause.text)
            or v.PAST.search(said.clause.text)
            or v.SANCTION.match(said.clause.text.removeprefix("let us "))
            or said.act.named is not None
            or (said.sentence is speech[at].sentence and v.LAKE.search(said.clause.text))
        )
        for said in speech[max(at - 2, 0) : at + 3]
    )


def _addressee(speech: Sequence[Said], at: int) -> int | None:
    """The fisher named in an assent, or called by name beside it."""
    beside = [
        said
        for said in speech[max(at - 1, 0) : at + 2]
        if said.act.kind is Kind.FILLER and not said.clause.text.startswith("thank")
    ]
    return next((s.act.named for s in (speech[at], *beside) if s.act.named is not None), None)
