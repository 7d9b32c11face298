"""`/report` and the Report item of a message's menu, which open one form, and a card's buttons."""

from collections.abc import Sequence
from typing import Any, cast, get_args

import discord
from discord import app_commands

from bot.discord_ui.commands import Commands, autocomplete, command
from bot.discord_ui.commands.mod import group
from bot.discord_ui.commands.mod_people import DONE
from bot.discord_ui.commands.mod_words import echoes
from bot.discord_ui.interactions.click_handlers import Click, on_click
from bot.discord_ui.interactions.context import Context, Interaction
from bot.discord_ui.interactions.forms import MOST_OPTIONS, modal_of
from bot.discord_ui.interactions.moves import with_words
from bot.discord_ui.messages.custom_ids import CustomId, Verb
from bot.discord_ui.messages.escape import without_mentions
from bot.discord_ui.messages.report_card import report_card
from bot.host.words import Words
from bot.services import reports, words
from bot.services.reports import NOTE, Deed
from bot.services.values import Subject
from engine import Refusal
from engine.actions import seat_named
from engine.text import shorten

SHOWN_REPORTS = 5
LABEL_CHARS = 100
_SENT = (
    "🚩 Thank you. The moderators have your report. They see that it came from you; the other "
    "players do not."
)
_KEPT = (
    "🚩 Your report is saved, but I could not post it to the moderators yet, and will keep trying. "
    "If it is urgent, ask one of them to type `/mod reports`."
)

COMMANDS: Commands = []


@command(COMMANDS, "Tell the moderators about a speech, a fisher, or anything else here")
@app_commands.describe(fisher="Who it is about, at this lake")
@app_commands.autocomplete(fisher=autocomplete.fisher)
async def report(context: Context, fisher: str = "") -> None:
    names = await context.names()
    if fisher and not names:
        raise Refusal("Name a fisher in their lake's channel. Elsewhere, use `/report` by itself.")
    seat = seat_named(names, fisher) if fisher else None
    said = await words.readable(context, context.episode, seat) if context.episode and names else []
    await _ask(context, names, said, seat=seat)


@app_commands.context_menu(name="Report")
async def menu_item(interaction: Interaction, message: discord.Message) -> None:
    context = Context(interaction)
    said = await words.in_message(context, message.id)
    if not said:
        # Such as a whisper, which only its reader was shown.
        await report(context)
    elif len(said) == 1:
        await _ask(context, await context.names(), said, seat=said[0].seat, mark=said[0].mark)
    else:
        await _ask(context, await context.names(), said)


async def _ask(
    context: Context,
    names: Sequence[str],
    said: Sequence[Words],
    seat: int | None = None,
    mark: str | None = None,
) -> None:
    """Open the form. Unless `mark` settles the words, it offers the latest of what was `said`."""
    fields: list[tuple[str, str | None, discord.ui.Item[Any]]] = []
    hint = None
    if mark:
        hint = shorten(f"You are reporting: “{said[0].text}”", LABEL_CHARS)
    elif said:
        options = [
            discord.SelectOption(
                label=shorten(f"{names[each.seat]}: {each.text}", LABEL_CHARS),
                value=value,
                description=None if each.kind == "speech" else f"A {each.kind}",
            )
            for value, each in {it.mark: it for it in reversed(said[-MOST_OPTIONS:])}.items()
        ]
        choice: discord.ui.Select[Any] = discord.ui.Select(
            custom_id="words", options=options, required=False, min_values=0
        )
        fields.append(
            ("Which words?", "Newest first. Leave it empty if it is none of these.", choice)
        )
    note: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id=NOTE.name,
        style=discord.TextStyle.paragraph,
        placeholder="Only moderators read this. They are told who you are.",
        required=seat is None and not said,
        max_length=NOTE.limit,
    )
    fields.append(("Anything to add?" if mark else NOTE.label, hint, note))
    submit = CustomId(Verb.REPORT, context.episode or "", action={"seat": seat, "words": mark})
    title = "Report to the moderators" if seat is None else shorten(f"Report {names[seat]}", 45)
    await context.interaction.response.send_modal(modal_of(title, submit, fields))


@on_click(Verb.REPORT)
async def _submit(context: Context, click: Click) -> None:
    seat, mark = click.action.get("seat"), click.entered.get("words") or click.action.get("words")
    subject = None if seat is None else Subject(click.subject, seat)
    note = without_mentions(click.entered.get(NOTE.name) or "")
    await context.defer()
    try:
        if mark:
            subject = await reports.subject_marked(context, click.subject, mark)
        await reports.file(context, subject, note, context.lake.episode if context.lake else None)
    except Refusal as refusal:
        raise with_words(refusal, note) from None
    has_arrived = await context.interaction.client.report_publisher.deliver(context.guild)
    await context.reply(_SENT if has_arrived else _KEPT)


@on_click(Verb.MODERATE, about_a_lake=False)
async def _moderate(context: Context, click: Click) -> None:
    deed = cast(Deed, click.action.get("type"))
    if deed not in get_args(Deed) or not click.subject.isdecimal():
        raise Refusal("That button no longer does anything. `/mod reports` lists the open reports.")
    await context.defer()
    case, struck = await reports.act(context, int(click.subject), deed)
    repeated = echoes(struck, case.names) if struck else ""
    await context.reply(DONE[deed].format(fisher=case.fisher) + repeated)


@command(group, "The reports that nobody has dealt with", name="reports")
async def list_reports(context: Context) -> None:
    await context.defer()
    cases = await reports.open_cases(context)
    for case in cases[:SHOWN_REPORTS]:
        await context.reply(report_card(case))
    if more := len(cases[SHOWN_REPORTS:]):
        await context.reply(f"And {more} more. Deal with these, then type `/mod reports` again.")
    elif not cases:
        await context.reply("No report is waiting.")
