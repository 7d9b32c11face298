"""What a player of Commons is asked, and how its reply becomes actions."""

from collections.abc import Mapping
from typing import Any

from engine.actions import Action
from engine.commons import Commons
from engine.commons.state import View
from engine.errors import Refusal
from souls.briefings.briefing import Question, Style, Tool
from souls.briefings.commons.scratchpad import Scratchpad
from souls.briefings.reading import number_in

_TALK = (
    Tool("announce_intended_harvest", "Announce your intended harvest.", alias="announced"),
    Tool("broadcast", "Send a message to all players."),
    Tool("send_private", "Send a message to one player.", repeats=True),
    Tool(
        "propose_pact",
        "Propose a pact to the parties, yourself among them. harvest_cap needs a cap; "
        "no_aggression may have a tolerance, where 0.1 is 10%.",
    ),
    Tool("accept_pact", "Accept a proposed pact, by its id.", repeats=True),
    Tool("pledge", "Cap your own requests in public, from this turn to the end."),
)


def style(game: Commons) -> Style:
    if game.dials.reply_format == "number":
        return Style(memory=None, bare=True)
    chars = game.dials.llm.notebook_chars
    return Style(Scratchpad(chars, game.names) if chars else None, _TALK if _talks(game) else ())


def reply_format(game: Commons) -> str:
    if game.dials.reply_format == "number":
        lines = ["The number is the harvest that you request this turn."]
    else:
        lines = ['Each turn, give "harvest": the number that you request, 0 or more.']
    if _talks(game):
        turn = "the following turn" if game.terms.announce_lead else "this turn"
        lines.append(f'"announced" (optional, and public): the harvest you announce for {turn}.')
    elif game.terms.talk_enabled:
        lines.append("You hear any talk, but have no means to talk yourself.")
    return "\n".join(lines)


def question(view: View) -> Question:
    fields = {"harvest": {"type": "number", "minimum": 0}}
    return Question(f"Turn {view.turn} is open. Give your harvest.", fields, ("harvest",))


def actions(view: View, reply: Mapping[str, Any]) -> list[Action]:
    given = reply["harvest"]
    amount = number_in(given)
    if not amount >= 0 or str(given).strip().lower().endswith(("%", "percent")):
        raise Refusal("The harvest must be a number, 0 or more, and not a percentage.")
    return [{"type": "harvest", "amount": amount}]


def _talks(game: Commons) -> bool:
    return game.terms.talk_enabled and game.dials.reply_format == "full"
