"""Moves: find the seat, hand the action to the table, word the answer."""

from collections.abc import Callable, Coroutine, Mapping
from typing import Any

from discord import app_commands

from bot.discord_ui.commands.suggestions import Choices, matching
from bot.discord_ui.custom_ids import CustomId, Verb
from bot.discord_ui.escape import as_text, without_mentions
from bot.discord_ui.forms import NOBODY, action_from, fraction_of, modal_for
from bot.discord_ui.render import Painter, Post
from bot.discord_ui.visit import Commands, Directions, Interaction, Visit, shown
from bot.games import presenter_for
from bot.host.outlook import Outlook
from bot.host.table import Table
from engine import Action, ActionSpec, Refusal
from engine.actions import SeatField, seat_named, spec_for

_ABSTAINING = (NOBODY, "abstain", "none", "no one")


async def act(visit: Visit, action: Action, step: int | None = None) -> None:
    table, seat = await visit.seat()
    action = {
        key: without_mentions(value) if isinstance(value, str) else value
        for key, value in action.items()
    }
    outlook = await table.act(seat, [action], step=step)
    await visit.reply(receipt(table, visit.painter(table), outlook, action))


def receipt(table: Table, painter: Painter, outlook: Outlook, action: Action) -> Post:
    card = presenter_for(table.game).receipt(outlook, action)
    closing = ""
    if outlook.paused:
        closing = "-# The lake is paused. This waits until it carries on."
    elif outlook.answered and outlook.waiting_for:
        closing = f"-# Waiting for {outlook.waiting_for} more. You can still change it."
    return painter.post(card, step=outlook.board.step, closing=closing)


async def open_form(visit: Visit, action: Action) -> None:
    table, seat = await visit.seat()
    spec = _offered(table, seat, action)
    advice = presenter_for(table.game).form_advice(table.outlook(seat), spec.type)
    submit = CustomId(Verb.SUBMIT_FORM, table.heading.id, action=action)
    await visit.interaction.response.send_modal(modal_for(spec, submit, advice))


async def submit_form(visit: Visit, action: Action, entered: Mapping[str, Any]) -> None:
    try:
        table, seat = await visit.seat()
        await act(visit, action_from(_offered(table, seat, action), entered))
    except Refusal as refusal:
        raise with_words(refusal, entered.get("text", "")) from None


def _offered(table: Table, seat: int, action: Action) -> ActionSpec:
    outlook = table.outlook(seat)
    if all(spec.type != action["type"] for spec in outlook.offers):
        # The game has better words than the specs for why not.
        table.game.amend(outlook.view, outlook.orders, action)
    return spec_for(outlook.offers, action["type"])


def with_words(refusal: Refusal, written: str) -> Refusal:
    """Hand a refused speech back, so that nobody has to write it again."""
    if not written:
        return refusal
    return Directions(f"{shown(refusal)} You wrote:\n> {as_text(written, 1600)}")


async def _aim(interaction: Interaction, action: Action, name: str) -> None:
    visit = Visit(interaction)
    table, _ = await visit.seat()
    await act(visit, {**action, "target": seat_named(table.game.names, name)})


def _names_for(action_type: str) -> Callable[[Interaction, str], Coroutine[Any, Any, Choices]]:
    async def suggest(interaction: Interaction, typed: str) -> Choices:
        visit = Visit(interaction)
        table = visit.find_room()
        if not isinstance(table, Table):
            return []
        names = [
            name
            for spec in table.outlook(table.seat_of(visit.user)).offers
            for field in spec.fields
            if spec.type == action_type and isinstance(field, SeatField)
            for name in (*field.choices.values(), *(["Abstain"] if field.optional else []))
        ]
        return matching({name: name for name in names}, typed)

    return suggest


@app_commands.command(description="Choose how hard to fish this turn")
@app_commands.describe(
    effort="A whole percent, 0 to 100", keep="Repeat it every turn until changed"
)
async def fish(
    interaction: Interaction, effort: app_commands.Range[int, 0, 100], keep: bool = False
) -> None:
    action = {"type": "fish", "effort": fraction_of(effort, "Effort"), "keep": keep}
    await act(Visit(interaction), action)


@app_commands.command(description="Give fish to another fisher when the next turn closes")
@app_commands.describe(to="A fisher's name", fish="1 by default; 0 takes the gift back")
@app_commands.autocomplete(to=_names_for("gift"))
async def gift(interaction: Interaction, to: str, fish: int = 1) -> None:
    await _aim(interaction, {"type": "gift", "fish": fish}, to)


@app_commands.command(description="Burn your own fish to destroy more of another fisher's")
@app_commands.describe(target="A fisher's name", fish="Of yours: 1 by default; 0 takes it back")
@app_commands.autocomplete(target=_names_for("burn"))
async def burn(interaction: Interaction, target: str, fish: int = 1) -> None:
    await _aim(interaction, {"type": "burn", "fish": fish}, target)


@app_commands.command(description="Speak in council. Ahead of your turn, it is kept as your draft")
@app_commands.describe(text="What your fisher says")
async def say(interaction: Interaction, text: str) -> None:
    try:
        await act(Visit(interaction), {"type": "say", "text": text})
    except Refusal as refusal:
        raise with_words(refusal, text) from None


@app_commands.command(name="pass", description="Say nothing when the floor reaches you")
async def pass_(interaction: Interaction) -> None:
    await act(Visit(interaction), {"type": "pass"})


@app_commands.command(description="Vote for a fisher, where the game has a vote")
@app_commands.describe(target="A fisher's name, or Abstain")
@app_commands.autocomplete(target=_names_for("vote"))
async def vote(interaction: Interaction, target: str) -> None:
    if target.strip().casefold() in _ABSTAINING:
        await act(Visit(interaction), {"type": "vote", "target": None})
    else:
        await _aim(interaction, {"type": "vote"}, target)


COMMANDS: Commands = (fish, gift, burn, say, pass_, vote)
