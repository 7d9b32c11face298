"""A file of templates by topic, and choosing a sentence that the table has not heard.

A template has alternatives in round brackets and facts in curly ones:
`(Let's|We should) all do {effort}(, please|).` makes four sentences.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain, islice, zip_longest
from typing import NamedTuple

from engine.chance import Chance
from engine.council import Kind

_ALTERNATIVES = re.compile(r"\(([^()]*)\)")
_FACT = re.compile(r"\{(\w+)\}")
_CHANCE = Chance(0)


class Share(NamedTuple):
    """The part of every topic's sentences that one occasion may use.

    A script sees only the latest speeches. So each council of an episode, or each seat where all
    speak at once, has sentences of its own, and none can come twice.
    """

    table: str
    """Anything that all seats know and that differs between episodes. It shuffles the sentences."""
    number: int
    out_of: int
    seat: int = 0
    seats: int = 1
    """Each seat starts with sentences of its own, since a draft that waits cannot be heard."""


@dataclass(frozen=True, slots=True, eq=False)
class Topic:
    means: frozenset[Kind]
    """The acts that the reader finds in each of its sentences."""
    templates: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Phrasebook:
    topics: Mapping[str, Topic]

    @staticmethod
    @cache
    def load(package: str, file: str = "phrases.toml") -> "Phrasebook":
        """Each table of the file is a topic, with its `lines` and the acts that it `means`."""
        topics = tomllib.loads((files(package) / file).read_text("utf-8"))
        return Phrasebook(
            {
                name: Topic(frozenset(map(Kind, each.get("means", ()))), tuple(each["lines"]))
                for name, each in topics.items()
            }
        )

    def sentences(
        self, topic: str, share: Share, heard: str, facts: Mapping[str, object]
    ) -> Iterator[str]:
        """The occasion's sentences that are not in `heard` and need only these facts."""
        heard = heard.casefold()
        for sentence in _in_turn(self.topics[topic], share):
            gists, needs = _parts(sentence)
            if needs <= facts.keys() and not any(gist in heard for gist in gists):
                yield sentence.format_map(facts)

    def sentence(self, topic: str, share: Share, heard: str, facts: Mapping[str, object]) -> str:
        """The first of `sentences`, or "" if they are used up."""
        return next(self.sentences(topic, share, heard, facts), "")


@cache
def expand(template: str) -> tuple[str, ...]:
    """Every sentence that a template makes."""
    if (choice := _ALTERNATIVES.search(template)) is None:
        return (template,)
    before, after = template[: choice.start()], template[choice.end() :]
    made = (expand(before + each + after) for each in choice[1].split("|"))
    return tuple(dict.fromkeys(sentence for each in made for sentence in each))


def _in_turn(topic: Topic, share: Share) -> Iterator[str]:
    """A seat's own sentences, and then the others', which are borrowed from the back."""
    yield from islice(_dealt(topic, share), share.seat, None, share.seats)
    dealt = list(_dealt(topic, share))
    own = dealt[share.seat :: share.seats]
    yield from (each for each in reversed(dealt) if each not in own)


def _dealt(topic: Topic, share: Share) -> Iterator[str]:
    """Neighbours come from different templates, so that they sound different.

    The first sentence nearly always serves, so a template is cut only when its turn comes.
    """
    table, number, out_of, _, _ = share
    order, hands = _shuffled(topic, table), []
    # Each occasion starts further on in the table's order of templates.
    start = number * max(len(order) // out_of, 1) % len(order)
    for place in order[start:] + order[:start]:
        cut, first = divmod(_draw(topic, table, place) + number, out_of)
        if hand := expand(topic.templates[place])[first::out_of]:
            cut %= len(hand)
            hands.append(hand[cut + 1 :] + hand[:cut])
            yield hand[cut]
    yield from filter(None, chain.from_iterable(zip_longest(*hands)))


@lru_cache(maxsize=1024)
def _shuffled(topic: Topic, table: str) -> list[int]:
    """The places of a topic's templates, in the table's own order."""
    places = list(range(len(topic.templates)))
    _CHANCE.generator(table, topic.templates[0]).shuffle(places)
    return places


@lru_cache(maxsize=4096)
def _draw(topic: Topic, table: str, place: int) -> int:
    """Where a table begins in a template's sentences."""
    return _CHANCE.whole((0, 9999), table, topic.templates[0], place)


@cache
def _parts(line: str) -> tuple[tuple[str, ...], frozenset[str]]:
    """Each sentence's longest stretch that is the same whoever says it, and the facts needed."""
    sentences = re.split(r"[.!?] ", line.casefold())
    gists = [max(_FACT.split(each)[::2], key=len).rstrip(".!? ") for each in sentences]
    # One word may be said again, unless the line is no more than that.
    long_gists = tuple(gist for gist in gists if len(gist.split()) > 1)
    return long_gists or (max(gists, key=len),), frozenset(_FACT.findall(line))
