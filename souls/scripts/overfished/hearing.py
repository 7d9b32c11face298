"""What a script makes of a speech: the effort that it proposes, and whom it speaks to."""

import re
from collections.abc import Iterator
from functools import lru_cache
from statistics import median_high
from typing import Literal

from engine.overfished.state import FIRST_EFFORT, Council

MOST_SENSIBLE = 0.5

Names = tuple[str, ...]
Tone = Literal["bot", "accusing", "burn", "question"]

_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
NUMBER_WORDS = {
    10: "ten",
    15: "fifteen",
    100: "hundred",
    **{20 + 10 * t: tens for t, tens in enumerate(_TENS)},
    **{
        21 + 10 * t + u: f"{tens}-{unit}"
        for t, tens in enumerate(_TENS)
        for u, unit in enumerate(_UNITS)
    },
}
_SPELT = {words: str(number) for number, words in NUMBER_WORDS.items()} | {
    "half-effort": "50%",
    "a-third": "33%",
    "a-quarter": "25%",
    "full-effort": "100%",
    "flat-out": "100%",
}
_SPELLING = re.compile(
    rf"\b(?:{'|'.join(sorted(_SPELT, key=len, reverse=True)).replace('-', '[- ]')})\b"
)
_NUMBER = re.compile(
    r"(?<![\w.,])(?:(?P<share>0?[.,]\d{1,3}|1\.0)|(?P<points>\d{1,3}(?:\.\d)?))(?![.,]?\d)"
    r"(?P<percent> ?(?:%|per ?cent|pct))?"
    r"(?! ?(?:%|per ?cent|pct|fish|turns?|rounds?|points?|years?|sec|min|more|less|x\b))(?!\w)"
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_CLAUSE_END = re.compile(r"[,;:] | [-–—] |—|\b(?:but|so|and|then|or|if)\b")
# A number in such a clause is news or an objection, and not a proposal.
_NOT_PROPOSED = re.compile(
    r"\b(?:not|never|no way|too (?:high|low|much|little)|kill\w*|instead of|was|were|been|fished"
    r"|caught|landed|took|lost|got|holds?(?= \d)|has|had|said|promised|by \d"
    r"|(?:lake|stock|catch|catches) (?:is|are|looks|at)|you(?:'re| are) (?:at|fishing|doing))"
    r"|(?:won|can|don|isn)'?t\b|@(?:'s| is) (?:at|fishing|doing|on)\b"
)
_TONES: dict[Tone, re.Pattern[str]] = {
    "bot": re.compile(r"\b(?:bot|robot|ai|npc|script|human|real person)\b"),
    "accusing": re.compile(
        r"\b(?:cheat|greed|liar|lying|lied|hog|thief|steal|overfish|over the|too m[ua]|explain"
        r"|ease (?:off|up)|cut (?:it|back)|slow down|stop|watching|sus\b|suspicious|more than"
        r"|(?:burn|expel|vote out) @)"
    ),
    "burn": re.compile(r"\bburn"),
    "question": re.compile(r"@ ?\?|@(?:,| (?:wh|how|are|do|did|will|can))[^.!]*\?"),
}


@lru_cache(maxsize=4096)
def proposal_in(text: str, names: Names) -> float | None:
    """The last effort that a speech puts forward, be it `40%`, `0.4`, `40` or `forty percent`."""
    plain = _name_pattern(names).sub("@", _plain(text))
    plain = _SPELLING.sub(lambda words: _SPELT[words[0].replace(" ", "-")], plain)
    efforts = [
        effort
        for sentence in _SENTENCE_END.split(plain)
        for clause in _CLAUSE_END.split(sentence)
        if not _NOT_PROPOSED.search(clause)
        for effort in _efforts_in(clause)
    ]
    return efforts[-1] if efforts else None


def proposals(council: Council | None, names: Names) -> list[tuple[int, float]]:
    """Each speaker and the effort that they put forward, in the order spoken."""
    speeches = council.speeches if council else ()
    heard = ((speech.seat, proposal_in(speech.text, names)) for speech in speeches)
    return [(seat, effort) for seat, effort in heard if effort is not None]


def sensible_proposals(council: Council | None, names: Names) -> list[tuple[int, float]]:
    return [(seat, effort) for seat, effort in proposals(council, names) if effort <= MOST_SENSIBLE]


def limits_set_by(council: Council | None, names: Names) -> list[float]:
    """What each seat can fairly be held to: the table's number, or its own word if that is near."""
    pledges = dict(sensible_proposals(council, names))
    if not pledges:
        return [FIRST_EFFORT] * len(names)
    table = max(median_high(pledges.values()), 0.2)
    return [max(table, min(pledges.get(seat, table), table + 0.1)) for seat in range(len(names))]


@lru_cache(maxsize=4096)
def tone_towards(seat: int, text: str, names: Names) -> Tone | None:
    """How a speech addresses a seat by name, if in any way that calls for an answer."""
    pattern, own = _name_pattern(names), _spoken_names(names)
    marked = pattern.sub(lambda name: "@" if own[name[1]] == seat else "they", _plain(text))
    # A name called out alone belongs to the sentence after it.
    sentences = _SENTENCE_END.split(re.sub(r"^@[.!] ", "@, ", marked))
    about = " ".join(sentence for sentence in sentences if "@" in sentence)
    return next((tone for tone, words in _TONES.items() if words.search(about)), None)


def speaks_of_bots(text: str) -> bool:
    return bool(_TONES["bot"].search(_plain(text)))


def _efforts_in(clause: str) -> Iterator[float]:
    for number in _NUMBER.finditer(clause):
        if number["share"]:
            yield float(number["share"].replace(",", "."))
            continue
        points = float(number["points"])
        # With no sign after it, only a round number is likely to be an effort.
        if points <= 100 and (number["percent"] or (points >= 15 and points % 5 == 0)):
            yield points / 100


def _plain(text: str) -> str:
    return text.casefold().replace("’", "'").replace("@", "").replace("*", "")


@lru_cache(maxsize=256)
def _spoken_names(names: Names) -> dict[str, int]:
    """A given name alone will do for a fisher who also has a family name."""
    full = {_plain(name): seat for seat, name in enumerate(names)}
    return {name.partition(" ")[0]: seat for name, seat in full.items()} | full


@lru_cache(maxsize=256)
def _name_pattern(names: Names) -> re.Pattern[str]:
    longest_first = sorted(_spoken_names(names), key=len, reverse=True)
    return re.compile(rf"(?<![\w'])({'|'.join(map(re.escape, longest_first))})\b")
