"""A running game of Werewolf for the viewer, with nothing in it that a spectator may not see."""

from collections.abc import Sequence

from bot.host.notices import Board
from engine import Event
from engine.events import ENDED, SPEECH, Json
from engine.werewolf.state import DECK


def spectator_record(events: Sequence[Event], board: Board | None) -> Json:
    """A day is listed from its dawn, and a role once a death or the end has shown it."""
    days: list[Json] = []
    roles: list[str | None] = [None] * len(DECK)
    winner = None
    for event in events:
        data = event.data
        if event.kind == "dawn":
            night = {"died": data["seat"]}
            days.append(
                {"day": data["day"], "night": night, "speeches": [], "votes": [], "exiled": None}
            )
        elif event.kind == SPEECH:
            days[-1]["speeches"].append({"slot": data["seat"], "text": data["text"]})
        elif event.kind == "voted":
            days[-1]["votes"].append({"slot": data["seat"], "target": data["target"]})
        elif event.kind == "exiled":
            days[-1]["exiled"] = {"slot": data["seat"], "by_lot": data["by_lot"]}
        elif event.kind == ENDED:
            winner, roles = data["winner"], list(data["roles"])
        if event.kind in ("dawn", "exiled") and data["seat"] is not None:
            roles[data["seat"]] = data["role"]
    return {"roles": roles, "days": days, "winner": winner, "floor": _floor(board)}


def _floor(board: Board | None) -> int | None:
    """Returns the seat whose turn it is to speak or vote, or None at night."""
    if board is None or board.kind == "night":
        return None
    order: list[int] = board.shown["order"]
    return order[len(board.shown["spoke" if board.kind == "speech" else "votes"])]
