"""Modals made from action specs, and actions read back from what people enter."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import discord

from bot.discord_ui.messages.custom_ids import CustomId
from bot.games.cards import Advice
from engine import Action, ActionSpec, Refusal
from engine.actions import (
    ChoiceField,
    Field,
    FlagField,
    NumberField,
    SeatField,
    SeatsField,
    TextField,
)
from engine.text import quoted, shorten

NOBODY = "nobody"
MOST_OPTIONS = 25
_NUMBER = re.compile(r"[+-]?(\d{1,15}([.,]\d{0,15})?|[.,]\d{1,15})")
_THOUSANDS_OR_DECIMALS = re.compile(r"\+?[1-9]\d{0,2},\d{3}")


def modal_for(
    spec: ActionSpec, custom_id: CustomId, advice: Mapping[str, Advice]
) -> discord.ui.Modal:
    fields = []
    for field in spec.fields:
        hint, written, _ = advice.get(field.name, Advice())
        item = _input_for(field, written)
        if isinstance(item, discord.ui.Select):
            # The taps that led to the form may have chosen already.
            for option in item.options:
                option.default = option.value == str((custom_id.action or {}).get(field.name))
        fields.append((field.label, hint, item))
    return modal_of(spec.label, custom_id, fields)


def modal_of(
    title: str, custom_id: CustomId, fields: Sequence[tuple[str, str | None, discord.ui.Item[Any]]]
) -> discord.ui.Modal:
    """Each field is a label, a line of help, and an input."""
    modal = discord.ui.Modal(title=title, custom_id=str(custom_id), timeout=None)
    for label, hint, component in fields:
        modal.add_item(discord.ui.Label(text=label, description=hint or None, component=component))
    # Submissions are routed by custom id, so that a restart loses nobody's speech.
    modal.stop()
    return modal


def entered_values(components: Sequence[Mapping[str, Any]]) -> Iterator[tuple[str, Any]]:
    """Yield each field's name and value from a submitted modal."""
    for component in components:
        if "custom_id" in component:
            chosen = component.get("values")
            only = chosen[0] if chosen else component.get("value")
            yield component["custom_id"], chosen if chosen and chosen[1:] else only
        elif "component" in component:
            yield from entered_values([component["component"]])
        else:
            yield from entered_values(component.get("components", []))


def written_in(entered: Mapping[str, Any]) -> str:
    """The form's free text, which is handed back on a refusal. Single short words are left out."""
    texts = (value for value in entered.values() if isinstance(value, str))
    return " / ".join(text for text in texts if not re.fullmatch(r"[\w.,%-]{0,16}", text))


def action_from(spec: ActionSpec, entered: Mapping[str, Any]) -> Action:
    return {"type": spec.type} | {
        field.name: _value_of(field, entered.get(field.name)) for field in spec.fields
    }


def fraction_of(percent: float, label: str) -> float:
    if percent != int(percent) or not 0 <= percent <= 100:
        raise Refusal(f"{label} is a whole percent from 0 to 100, such as 40.")
    return percent / 100


def _input_for(field: Field, written: str) -> discord.ui.Item[Any]:
    match field:
        case SeatField():
            choices = {str(seat): name for seat, name in field.choices.items()}
            return _select(field.name, choices | ({NOBODY: "Nobody"} if field.optional else {}))
        case SeatsField():
            others = {str(seat): name for seat, name in field.choices.items() if seat != field.own}
            return _select(field.name, others, most=len(others))
        case ChoiceField():
            return _select(field.name, field.choices)
        case FlagField():
            return discord.ui.Checkbox(custom_id=field.name)
        case NumberField():
            return discord.ui.TextInput(
                custom_id=field.name,
                placeholder="A percent from 0 to 100" if field.percent else None,
                default=None if field.default is None else f"{field.default:g}",
                required=not field.optional and field.default is None,
                max_length=12,
            )
        case TextField():
            return discord.ui.TextInput(
                custom_id=field.name,
                style=discord.TextStyle.paragraph,
                default=written or None,
                required=not field.optional,
                max_length=field.limit,
            )


def _select(name: str, choices: Mapping[str, str], most: int = 1) -> discord.ui.Item[Any]:
    """If there are more choices than a menu holds, it shows the last of them."""
    options = [
        discord.SelectOption(label=shorten(label, 100), value=value)
        for value, label in list(choices.items())[-MOST_OPTIONS:]
    ]
    return discord.ui.Select(custom_id=name, options=options, required=True, max_values=most)


def _value_of(field: Field, entered: Any) -> Any:
    if isinstance(field, SeatField):
        return int(entered) if str(entered).isdecimal() else None
    if isinstance(field, SeatsField):
        return [field.own, *(entered if isinstance(entered, list) else [entered])]
    if not isinstance(field, NumberField):
        return entered
    text = str(entered or "").strip().removesuffix("%" if field.percent else "").strip()
    if not text and (field.optional or field.default is not None):
        return field.default
    if not _NUMBER.fullmatch(text):
        raise Refusal(f"{quoted(entered)} is not a number. Type it in digits, and try again.")
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        raise Refusal(
            f"{quoted(entered)} can be read in two ways. Type {text.replace(',', '')} or "
            f"{text.replace(',', '.')}."
        )
    number = float(text.replace(",", "."))
    return fraction_of(number, field.label) if field.percent else number
