"""A report as moderators see it."""

import discord

from bot.discord_ui.messages.custom_ids import CustomId, Verb
from bot.discord_ui.messages.escape import as_text
from bot.discord_ui.messages.render import Item, Post, button, embed, link, timestamp
from bot.services.reports import Case, Deed

_LABELS: dict[Deed, str] = {
    "struck": "Strike",
    "muted": "Mute",
    "kicked": "Kick",
    "banned": "Ban",
    "dismissed": "Dismiss",
}
_HEADINGS = {"speech": "said", "whisper": "whispered", "note": "wrote in a note"}
_MEANINGS = {
    "struck": "**Strike** erases the words",
    "muted": "**Mute** silences them at this lake",
    "kicked": "**Kick** takes their seat",
    "banned": "**Ban** keeps them out of all games",
}


def report_card(case: Case) -> Post:
    """The reporter is named outside the embed, where a phone shows a mention as a name."""
    report, said, deeds = case.report, case.said, _deeds_left(case)
    sections = {}
    if said:
        quote = (
            "*These words have been struck.*" if said.is_struck else f"> {as_text(said.text, 1000)}"
        )
        sections[f"{case.fisher} {_HEADINGS[said.kind]}"] = quote
    if report.note:
        sections["The reporter says"] = f"> {as_text(report.note, 1000)}"
    if report.outcome:
        sections["Done"] = f"✅ {', '.join(dict.fromkeys(report.outcome)).capitalize()}"
    elif meanings := [_MEANINGS[deed] for deed in deeds if deed in _MEANINGS]:
        sections["You can act without unmasking"] = "\n".join(meanings)
    title = f"🚩 Report {report.id}" + (f": {case.fisher}" if case.fisher else "")
    buttons = [_button(report.id, deed) for deed in deeds]
    lake = [link("Go to the lake", int(report.guild), report.lake)] if report.lake else []
    last = [buttons.pop()] if "dismissed" in deeds else []
    reporter = f"<@{report.reporter}>" if report.reporter else "a forgotten member"
    return Post(
        f"From {reporter}, {timestamp(report.at, 'f')}",
        embed(title, [_what_is_missing(case)], "quiet" if report.outcome else "bad", sections),
        [row for row in (buttons, last + lake) if row],
    )


def _what_is_missing(case: Case) -> str:
    if case.report.outcome:
        return ""
    if not case.fisher:
        return "It names no fisher. Act with `/mod` if need be, and then dismiss it."
    return "" if case.said or case.report.note else "The reporter gave no words and no reason."


def _deeds_left(case: Case) -> list[Deed]:
    done = case.report.outcome
    is_seated = case.is_running and not {"kicked", "banned"} & {*done}
    possible: dict[Deed, object] = {
        "struck": case.said and not case.said.is_struck,
        "muted": is_seated,
        "kicked": is_seated,
        "banned": case.fisher,
        "dismissed": not done,
    }
    return [deed for deed, can in possible.items() if can and deed not in done]


def _button(report: int, deed: Deed) -> Item:
    style = discord.ButtonStyle.danger if deed == "banned" else None
    return button(_LABELS[deed], CustomId(Verb.MODERATE, str(report), action={"type": deed}), style)
