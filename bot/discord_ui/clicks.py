"""Buttons, selects and forms, routed by their custom ids."""

from typing import Any, cast

from bot.discord_ui import acting
from bot.discord_ui.commands import founding, guide, lake, league, opening, soul, village
from bot.discord_ui.custom_ids import CustomId, Verb
from bot.discord_ui.forms import entered_values
from bot.discord_ui.visit import Interaction, Visit
from engine import Refusal

_PLAIN = {
    Verb.JOIN: lake.join,
    Verb.LEAVE: lake.leave,
    Verb.LIST_SOULS: lake.list_souls,
    Verb.START: lake.start,
    Verb.RULES: guide.show_rules,
    Verb.STATUS: guide.show_status,
    Verb.LETTERS: acting.read_letters,
    Verb.REMATCH: opening.rematch,
}
_NOT_ABOUT_A_LAKE = {
    Verb.RESTORE_SOUL: soul.restore,
    Verb.UNMASK: village.confirm_unmask,
    Verb.FORGET: village.confirm_forget,
    Verb.CREATE_LEAGUE: founding.confirm,
    Verb.ENTER_LEAGUE: league.enter_by_button,
    Verb.CHECK_IN: league.check_in,
}


async def route(interaction: Interaction) -> None:
    data = cast(dict[str, Any], interaction.data or {})
    clicked = CustomId.parse(data.get("custom_id", ""))
    if clicked is None:
        raise Refusal("That button no longer does anything. `/help` lists the commands.")
    visit, action = Visit(interaction, clicked.subject), clicked.action or {}
    match clicked.verb:
        case Verb.ACT:
            await acting.act(visit, action, clicked.step)
        case Verb.OPEN_FORM:
            await acting.open_form(visit, action)
        case Verb.SUBMIT_FORM:
            await acting.submit_form(visit, action, dict(entered_values(data["components"])))
        case Verb.ADD_SOUL:
            await lake.add_soul(visit, data["values"][0])
        case Verb.SAVE_SOUL:
            await soul.submit(Visit(interaction), dict(entered_values(data["components"])))
        case verb if verb in _NOT_ABOUT_A_LAKE:
            await _NOT_ABOUT_A_LAKE[verb](Visit(interaction), clicked.subject)
        case verb:
            await _PLAIN[verb](visit)
