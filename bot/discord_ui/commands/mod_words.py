"""The `/mod` commands that are about words: striking them, and the list of blocked ones."""

import re
from collections.abc import Sequence
from contextlib import suppress

from discord import app_commands

from bot.discord_ui.commands import autocomplete, command
from bot.discord_ui.commands.autocomplete import MOST_CHOICES, Choices, folded, matching
from bot.discord_ui.commands.mod import group
from bot.discord_ui.gateway.automod import may_read_rules
from bot.discord_ui.interactions.context import Context, Interaction
from bot.discord_ui.messages.escape import as_text
from bot.discord_ui.messages.render import embed
from bot.host.words import Words
from bot.services import word_lists
from bot.services import words as said_words
from bot.village.striking import Struck
from engine import Refusal
from engine.actions import seat_named
from engine.text import counted, quoted

EVERYTHING = "everything"
SHOWN_CHARS = 1200
ECHOED_CHARS = 200
_PICKED = re.compile(r"said:([0-9a-f]{16}):(\d{1,2})")
_GONE = "from the game, the souls' memories, the replay and any posted ending"

words_group = app_commands.Group(
    name="words", description="The words that nobody may say at a lake", parent=group
)


async def _game(context: Context, episode: str) -> tuple[str, Sequence[str]]:
    """The id and the names of the episode that was picked, or of this lake."""
    if episode:
        stored = await said_words.started(context, episode)
        return stored.setup.id, stored.names
    if context.episode and (names := await context.names()):
        return context.episode, names
    raise Refusal("Use this in the channel of a lake that has started, or pick a past episode.")


async def _suggest_fishers(interaction: Interaction, typed: str) -> Choices:
    with suppress(Refusal):
        _, names = await _game(Context(interaction), interaction.namespace.episode or "")
        return matching(names, typed)
    return []


async def _suggest_words(interaction: Interaction, typed: str) -> Choices:
    context = Context(interaction)
    with suppress(Refusal):
        context.require_moderator()
        episode, names = await _game(context, interaction.namespace.episode or "")
        seat, labels = None, {}
        # Options can be filled in any order, so there may be no fisher yet.
        with suppress(Refusal):
            seat = seat_named(names, interaction.namespace.fisher or "")
        for each in reversed(await said_words.readable(context, episode, seat)):
            kind = "" if each.kind == "speech" else f" ({each.kind})"
            where = names[each.seat] if seat is None else each.step
            labels[f"said:{each.mark}:{each.seat}"] = f"{where}{kind}: {each.text}"
        # It cannot be undone, so it is not where a hasty tap lands.
        last = {EVERYTHING: "Everything, whispers and notes too"}
        return [*matching(labels, typed)[: MOST_CHOICES - 1], *matching(last, typed)]
    return []


def _entry_meant(typed: str, said: Sequence[Words], seat: int, name: str) -> int:
    """Find the words that were picked from the list, or of which a part was typed."""
    if picked := _PICKED.fullmatch(typed):
        if int(picked[2]) != seat:
            raise Refusal(f"Those words are not {name}'s. Check the fisher, and pick them again.")
        if marked := [each.entry for each in said if each.mark == picked[1]]:
            return marked[-1]
        raise Refusal("Those words have been struck already, or are from another game.")
    wanted = folded(typed).strip('"')
    found = [each for each in said if wanted == folded(each.text)]
    found = found or [each for each in said if wanted and wanted in folded(each.text)]
    if not found:
        raise Refusal(f"I cannot find {quoted(typed)} in {name}'s words. Pick them from the list.")
    if len({each.text for each in found}) > 1:
        raise Refusal(f"{name} said {quoted(typed)} {len(found)} times. Pick one from the list.")
    return found[-1].entry


def echoes(struck: Struck, names: Sequence[str]) -> str:
    who = ", ".join(dict.fromkeys(f"**{names[each.seat]}**" for each in struck.echoes))
    return f"\n⚠️ {who} said the same. `/mod strike` removes that too." if who else ""


@command(group, "Remove a fisher's words from the game, its replay and the souls' memories")
@app_commands.describe(
    fisher="A fisher's name",
    words="Pick them from the list, or type some of them",
    episode="A past episode; this lake by default",
)
@app_commands.autocomplete(
    episode=autocomplete.episode, fisher=_suggest_fishers, words=_suggest_words
)
async def strike(context: Context, fisher: str, words: str, episode: str = "") -> None:
    episode, names = await _game(context, episode)
    seat = seat_named(names, fisher)
    await context.defer()
    if folded(words) == EVERYTHING:
        struck = await said_words.strike_all(context, episode, seat)
        # A count would tell a moderator who is playing how often the fisher had whispered.
        done = f"All that **{names[seat]}** wrote is struck {_GONE}."
    else:
        said = await said_words.readable(context, episode, seat)
        entry = _entry_meant(words, said, seat, names[seat])
        struck = await said_words.strike(context, episode, entry, seat)
        kind = next(each.kind for each in struck.words if each.entry == entry)
        done = f"**{names[seat]}**'s {kind} is struck {_GONE}."
    more = (
        f"\n-# `/mod mute` silences {names[seat]} for the rest of this game."
        if context.services.host.find(episode)
        else ""
    )
    await context.reply(f"✂️ {done}{echoes(struck, names)}{more}")


def _hidden(words: Sequence[str], most_chars: int = ECHOED_CHARS) -> str:
    return f"||{as_text(', '.join(words), most_chars)}||"


def _tally(entries: Sequence[str]) -> str:
    """The entries are behind a spoiler, so this is what shows that commas were forgotten."""
    phrases = sum(" " in each for each in entries)
    counts = {"word": len(entries) - phrases, "phrase": phrases}
    return " and ".join(counted(count, kind) for kind, count in counts.items() if count)


async def _suggest_blocked(interaction: Interaction, typed: str) -> Choices:
    context = Context(interaction)
    return matching(word_lists.blocked(context), typed) if context.is_moderator else []


@command(words_group, "Refuse speeches, whispers and notes that have these words")
@app_commands.describe(
    words="With commas between. cat* also blocks catch, and *cat* any word with it"
)
async def block(context: Context, words: str) -> None:
    new = await word_lists.block(context, words)
    whole = "A phrase is blocked only as a whole, so put commas between single words. "
    await context.reply(
        f"🚫 Blocked {_tally(new)} at every lake: {_hidden(new)}\n"
        f"-# {whole * any(' ' in each for each in new)}`/mod strike` removes what was said before."
    )


@command(words_group, "Take words off the list")
@app_commands.describe(words="With commas between")
@app_commands.autocomplete(words=_suggest_blocked)
async def unblock(context: Context, words: str) -> None:
    gone = await word_lists.unblock(context, words)
    await context.reply(f"Took {_tally(gone)} off the list: {_hidden(gone)}")


@command(words_group, "The blocked words, and whether AutoMod's rules apply at lakes", "list")
async def list_words(context: Context) -> None:
    own, rules = word_lists.blocked(context), word_lists.automod_rules(context)
    if not may_read_rules(context.server):
        automod = "⚠️ Its rules do not reach lakes. Give my role **Manage Server**, and they will."
    elif rules:
        automod = f"I also apply this server's {counted(len(rules), 'keyword rule')}."
    else:
        automod = "This server has no keyword rule that blocks messages."
    sections = {
        "AutoMod": f"{automod} Discord's ready-made lists, like profanity, never apply at lakes.",
    }
    fits = len(as_text(", ".join(own), SHOWN_CHARS + 1)) <= SHOWN_CHARS
    paragraphs = [
        (_hidden(own, SHOWN_CHARS) if fits else "They are attached.")
        if own
        else "`/mod words block` adds some.",
        "A person who uses one is asked to put it another way. A soul's speech is dropped.",
    ]
    await context.reply(
        embed=embed(f"🚫 {counted(len(own), 'blocked word')}", paragraphs, "quiet", sections),
        files={} if fits else {"blocked-words.txt": "\n".join(own).encode()},
    )
