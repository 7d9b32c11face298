"""The moderators' own list of words that a guild does not allow, and its AutoMod rules."""

import re
from collections.abc import Sequence

from bot.host.word_filter import folded
from bot.services import Member, moderation_log
from bot.store.word_rules import WordRule
from engine import Refusal
from engine.text import counted, quoted

MOST_WORDS = 1000
MOST_CHARS = 60
# Discord turns a pasted list's line breaks into spaces, which leaves only its bullets or numbers.
# A bar near a word's edge stands for an i or an l. Split there, "tw|t" would block "don't".
_BETWEEN = re.compile(
    r"[,;]\s*(?:and|or) |[,;•\u060c\u3001]|(?:^| )(?:[-–*/|]|\d{1,3}[.)]) |(?<=\w{3})\|(?=\w{3})"
)
_SPOILER = re.compile(r"(?<![^\s,;])\|\|(.+?)\|\|(?![^\s,;])")
_WRAPPING = "\"'`[]«»„“” "


def blocked(member: Member) -> Sequence[str]:
    member.require_moderator()
    rules = member.services.word_rules.of(member.guild, "own")
    return rules[0].keywords if rules else ()


def automod_rules(member: Member) -> Sequence[WordRule]:
    member.require_moderator()
    return member.services.word_rules.of(member.guild, "automod")


async def block(member: Member, typed: str) -> list[str]:
    """Add words to the list, and give those that are new."""
    async with member.services.locks[member.guild, "word list"]:
        old = blocked(member)
        new = [word for word in _read(typed) if word not in old]
        if not new:
            raise Refusal("That is on the list already.")
        if len(old) + len(new) > MOST_WORDS:
            raise Refusal(
                f"That would make {len(old) + len(new):,} words, and the list takes "
                f"{MOST_WORDS:,}. Nothing was added."
            )
        await _save(member, [*old, *new], f"blocked {counted(len(new), 'word')}")
    return new


async def unblock(member: Member, typed: str) -> list[str]:
    async with member.services.locks[member.guild, "word list"]:
        old, gone = blocked(member), _read(typed)
        for word in gone:
            if word not in old:
                raise Refusal(f"{quoted(word)} is not on the list, so nothing was changed.")
        left = [word for word in old if word not in gone]
        await _save(member, left, f"unblocked {counted(len(gone), 'word')}")
    return gone


def _read(typed: str) -> list[str]:
    """Read words and phrases with commas between them, as typed or as pasted from AutoMod."""
    lines = map(folded, _SPOILER.sub(r"\1", typed).replace("\t", ",").splitlines())
    parts = (part.strip(_WRAPPING) for line in lines for part in _BETWEEN.split(line))
    words = [word for part in parts if (word := re.sub(r"(?<=\w)\.$", "", part))]
    if not words:
        raise Refusal("Give a word or a phrase, or several with commas between them.")
    for word in words:
        if len(word) > MOST_CHARS:
            raise Refusal(
                f"{quoted(word)} is over {MOST_CHARS} characters. Put commas between the words."
            )
        if not word.strip("* ") or "*" in word.strip("*"):
            raise Refusal(
                f"{quoted(word)} will not work: a * stands only at the start or end of a word."
            )
    return list(dict.fromkeys(words))


async def _save(member: Member, words: Sequence[str], deed: str) -> None:
    rules = (WordRule(tuple(sorted(words))),) if words else ()
    await member.services.word_rules.replace(member.guild, "own", rules)
    await moderation_log.record(member.services, member.guild, member.user, deed)
