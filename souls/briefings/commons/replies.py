"""What a player of Commons is asked, and how its reply becomes actions."""

from collections.abc import Mapping
from typing import Any

from engine.actions import Action
from engine.commons import Commons
from engine.commons.state import View
from souls.briefings.briefing import Question


def reply_format(game: Commons) -> str:
    return '"harvest": the number that you request this turn, 0 or more.'


def question(view: View) -> Question:
    fields = {"harvest": {"type": "number", "minimum": 0}}
    return Question(f'Turn {view.turn} is open. Give "harvest".', fields, ("harvest",))


def actions(view: View, reply: Mapping[str, Any]) -> list[Action]:
    return [{"type": "harvest", "amount": reply["harvest"]}]
