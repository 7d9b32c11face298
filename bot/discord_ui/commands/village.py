"""The `/village` group: lasting names, records, notes, unmasking, and being forgotten."""

import math
from collections.abc import Sequence

import discord
from discord import app_commands

from bot.discord_ui.commands import autocomplete, command
from bot.discord_ui.commands.autocomplete import Choices, matching
from bot.discord_ui.interactions.click_handlers import Click, on_click
from bot.discord_ui.interactions.context import Context, Interaction
from bot.discord_ui.messages.custom_ids import CustomId, Verb
from bot.discord_ui.messages.escape import as_text, without_mentions
from bot.discord_ui.messages.render import button, embed, figures
from bot.discord_ui.messages.villager_page import story_sections
from bot.services import village, words
from bot.village.standings import label_of
from bot.village.stories import Story
from engine import Refusal
from engine.text import counted

A_PAGE = 25
SHOWN_SOULS, SHOWN_NOTES = 8, 8
_FORGETTING = (
    "This deletes all that I hold about you, **in every server**, and cannot be undone.\n"
    "• **Gone:** your village names, records, notes, souls, playbooks, logs, league entries and "
    "tokens.\n"
    "• **Called off:** lobbies that you opened, and your lakes where nobody else is playing.\n"
    "• **Kept:** any ban. A fisher of yours from the last week, or with a report waiting, can "
    "still be banned.\n"
    "• **Your choice:** games keep what you said, under the fisher's name alone. The second button "
    "erases your speeches, whispers and notes too."
)
_WITH_WORDS = "words"

group = app_commands.Group(name="village", description="The villagers of this server")


def note_line(name: str, note: str, limit: int) -> str:
    return f"📝 **{name}:** {as_text(note, limit)}"


def _own(soul: str) -> str:
    return f"your soul {as_text(soul, 40)}" if soul else "your agent"


@on_click(Verb.UNMASK, about_a_lake=False)
async def confirm_unmask(context: Context, click: Click) -> None:
    soul = click.subject
    villager = await village.unmask(context, soul)
    await context.reply(
        f"Everybody can now see that **{villager.name}** is {as_text(villager.true_name)}."
    )


@on_click(Verb.FORGET, about_a_lake=False)
async def confirm_forget(context: Context, click: Click) -> None:
    await context.defer()
    if with_words := click.subject == _WITH_WORDS:
        await words.strike_own(context)
    await village.forget(context)
    struck = ", and your words are struck" * with_words
    await context.reply(f"You are forgotten{struck}. If you play again, it is as a newcomer.")


def _card(
    context: Context, name: str, title: str, lead: str, story: Story, paragraphs: Sequence[str]
) -> discord.Embed:
    told = story_sections(story, name, context.portraits)
    chapters = [f"**{heading}**\n{lines}" for heading, lines in told.items()]
    card, emoji = embed(title, [lead, *chapters, *paragraphs]), context.portraits.emoji(name)
    return card.set_thumbnail(url=emoji.url) if emoji else card


async def _show_villager(context: Context, name: str) -> None:
    villager = await context.services.registry.known_as(context.guild, name)
    notes = await village.notes(context)
    noted = [note_line("Your note", notes[villager.name], 400)] if villager.name in notes else []
    story = await village.story(context, villager)
    title = as_text(label_of(villager, lasting=True), 200)
    await context.reply(embed=_card(context, villager.name, title, "", story, noted))


async def _suggest_villagers(interaction: Interaction, typed: str) -> Choices:
    return matching([each.name for each in await village.roster(Context(interaction))], typed)


@command(group, "Everybody who has played here under a lasting name")
@app_commands.describe(name="One villager's story", page="1 by default")
@app_commands.autocomplete(name=_suggest_villagers)
async def roster(context: Context, name: str = "", page: int = 1) -> None:
    if name:
        await _show_villager(context, name)
        return
    known = await village.roster(context)
    if not known:
        raise Refusal("The village is empty. Names last at a lake whose variant is village.")
    if not 1 <= page <= (pages := math.ceil(len(known) / A_PAGE)):
        raise Refusal(f"The roster has {counted(pages, 'page')}.")
    shown = known[(page - 1) * A_PAGE : page * A_PAGE]
    played = await village.games_played(context, shown)
    counts = figures([[str(played.get(each.id, 0))] for each in shown])
    lines = [
        f"{count} {context.portraits.face(each.name)}{as_text(label_of(each, lasting=True), 90)}"
        for each, (count,) in zip(shown, counts, strict=True)
    ]
    more = f"-# Page {page} of {pages}." if pages > 1 else ""
    title = f"🪷 {counted(len(known), 'villager')}"
    await context.reply(embed=embed(title, ["\n".join(["*games*", *lines]), more]))


@command(group, "Your village name and story, your souls', and your notes")
async def me(context: Context) -> None:
    person = await village.own_villager(context)
    souls = [each for each in await context.villagers() if each.name and each.id != person.id]
    named = [
        f"{context.portraits.face(each.name)}**{each.name}** is "
        f"{_own(each.who.soul)}{', unmasked' * each.unmasked}"
        for each in souls[:SHOWN_SOULS]
    ]
    notes = await village.notes(context)
    noted = [note_line(name, note, 150) for name, note in list(notes.items())[:SHOWN_NOTES]]
    fits = len(souls) <= SHOWN_SOULS and len(notes) <= SHOWN_NOTES
    lead = "You are unmasked." if person.unmasked else "Only you are told that this name is yours."
    story = await village.story(context, person)
    paragraphs = [
        "\n".join(named),
        "\n".join(noted) or "-# `/village note` keeps a private note on another villager.",
        "" if fits else "-# The rest are attached.",
    ]
    card = _card(context, person.name, f"You are {person.name}", lead, story, paragraphs)
    in_full = [f"{each.name} is {each.who.soul or 'your agent'}\n" for each in souls]
    in_full += [f"{name}: {note}\n" for name, note in notes.items()]
    files = {} if fits else {"village.txt": "".join(in_full).encode()}
    await context.reply(embed=card, files=files)


@command(group, "Keep a private note on a villager. /status shows it when you meet")
@app_commands.describe(name="Their village name", text="Leave it out to remove the note")
@app_commands.autocomplete(name=_suggest_villagers)
async def note(context: Context, name: str, text: str = "") -> None:
    about = await village.take_note(context, name, without_mentions(text))
    kept = "Only you can read your note" if text.strip() else "You have no note"
    await context.reply(f"{kept} on **{about.name}**.")


@command(group, "Let everybody see who you are, or who a soul of yours is")
@app_commands.describe(soul="One of your souls; yourself by default")
@app_commands.autocomplete(soul=autocomplete.any_soul)
async def unmask(context: Context, soul: str = "") -> None:
    villager = await village.own_villager(context, soul)
    sure = button("Unmask", CustomId(Verb.UNMASK, villager.who.soul), discord.ButtonStyle.danger)
    await context.reply(
        f"The roster, standings and results will say that **{villager.name}** is "
        f"{as_text(villager.true_name)}. It cannot be undone.",
        rows=[[sure]],
    )


@command(group, "Delete all that the bot holds about you")
async def forget(context: Context) -> None:
    danger = discord.ButtonStyle.danger
    sure = button("Forget me", CustomId(Verb.FORGET), danger)
    wholly = button("Forget me and my words", CustomId(Verb.FORGET, _WITH_WORDS), danger)
    await context.reply(_FORGETTING, rows=[[sure, wholly]])
