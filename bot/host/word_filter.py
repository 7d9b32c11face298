"""Matching a text against one rule about words, by the documented rules of AutoMod."""

import logging
import unicodedata
from collections.abc import Iterable, Iterator, Set

import regex

from bot.store.word_rules import WordRule
from engine.text import one_line

log = logging.getLogger(__name__)

PATTERN_SECONDS = 0.01
MOST_TIMEOUTS = 3
"""A pattern that has run out of time so often is left out, until its rule is read anew."""
# Phones curl apostrophes, and may or may not follow an emoji with a mark for its style.
_AS_TYPED = str.maketrans("\u2018\u2019", "''", "\ufe0f")
_LETTER_EMOJI = regex.compile("([\u2139\u24c2]\ufe0f)")
"""Folded, these would be the words "i" and "m"."""
_RUST_CHARACTER = regex.compile(r"\\(?:[xuU]\{([0-9A-Fa-f]{1,6})\}|.)")


def folded(text: str) -> str:
    """Write a text in lower case and plain letters, as keywords are compared."""
    parts = _LETTER_EMOJI.split(one_line(text))
    parts[::2] = [
        unicodedata.normalize("NFKC", each).casefold().translate(_AS_TYPED) for each in parts[::2]
    ]
    return "".join(parts)


class WordFilter:
    """One rule, made ready to match."""

    def __init__(self, rule: WordRule) -> None:
        self.rule = rule
        self._keywords = _keywords(rule.keywords)
        self._allowed = _keywords(rule.allowed)
        self._patterns = {each: 0 for each in map(_compiled, rule.patterns) if each}
        """How often each has run out of time."""

    def exempts(self, roles_and_channels: Set[int]) -> bool:
        return not roles_and_channels.isdisjoint(self.rule.exempt)

    def blocks(self, text: str) -> bool:
        plain = folded(text)
        allowed = list(_spans(self._allowed, plain))
        for start, stop in allowed:
            plain = plain[:start] + " " * (stop - start) + plain[stop:]
        if any(_spans(self._keywords, plain)):
            return True
        # A pattern may look for capitals or odd letters, which folding hides.
        searched = plain if allowed else text
        return any(self._matches(pattern, searched) for pattern in list(self._patterns))

    def _matches(self, pattern: regex.Pattern[str], text: str) -> bool:
        try:
            return pattern.search(text, concurrent=False, timeout=PATTERN_SECONDS) is not None
        except TimeoutError:
            self._patterns[pattern] += 1
            if self._patterns[pattern] >= MOST_TIMEOUTS:
                log.warning("An AutoMod pattern is too slow, and is left out")
                del self._patterns[pattern]
            return False


def _keywords(typed: Iterable[str]) -> list[tuple[str, bool, bool]]:
    """Give each keyword, and whether it has a wildcard before it and after it."""
    return [
        (letters, each.startswith("*"), each.endswith("*"))
        for each in map(folded, typed)
        if (letters := each.strip("* "))
    ]


def _is_one_word(edge: str, beside: str) -> bool:
    """No space sets off an emoji, or a word of Chinese or Japanese. Korean does use spaces."""
    is_wide = unicodedata.east_asian_width(edge) == "W"
    return beside.isalnum() and (not is_wide or unicodedata.name(edge, "").startswith("HANGUL"))


def _spans(keywords: Iterable[tuple[str, bool, bool]], text: str) -> Iterator[tuple[int, int]]:
    """Yield where each keyword matches. A wildcard reaches to the next space."""
    for letters, open_before, open_after in keywords:
        start = text.find(letters)
        while start >= 0:
            stop = start + len(letters)
            # AutoMod documents spaces around a whole word. Punctuation must not get one past.
            joined_before, joined_after = text[start - 1 : start], text[stop : stop + 1]
            if (open_before or not _is_one_word(letters[0], joined_before)) and (
                open_after or not _is_one_word(letters[-1], joined_after)
            ):
                yield (
                    text.rfind(" ", 0, start) + 1 if open_before else start,
                    f"{text} ".index(" ", stop) if open_after else stop,
                )
            start = text.find(letters, start + 1)


def _compiled(pattern: str) -> regex.Pattern[str] | None:
    """AutoMod's patterns are Rust's, whose only common difference is how a character is coded."""
    escaped = _RUST_CHARACTER.sub(
        lambda found: rf"\U{int(found[1], 16):08x}" if found[1] else found[0], pattern
    )
    try:
        return regex.compile(escaped, regex.IGNORECASE | regex.VERSION1)
    except (regex.error, RecursionError, OverflowError):
        log.warning("An AutoMod pattern cannot be read, and is left out")
        return None
