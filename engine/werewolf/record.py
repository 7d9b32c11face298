"""The replay of Werewolf, read from its events."""

from collections.abc import Sequence

from engine.events import ENDED, SPEECH, Event, Json

MOVE_RECORD = "move_record"

_NIGHT_MOVES = {"covered": "heal", "inspected": "inspect", "picked": "kill"}


def replay_record(events: Sequence[Event]) -> Json:
    record: Json = {}
    days: dict[int, Json] = {}
    # A move's reasoning is sealed, and comes in an event of its own after the move.
    latest: dict[int, Json] = {}
    for event in events:
        kind, data = event.kind, event.data
        if kind == ENDED:
            record = {"roles": data["roles"], "winner": data["winner"]}
        elif kind == MOVE_RECORD:
            latest[data["seat"]].update(reasoning=data["reasoning"], auto=data["auto"])
        elif "day" in data:
            day = days.setdefault(data["day"], _new_day(data["day"]))
            if move := _enter(day, kind, data):
                latest[data["seat"]] = move
    return record | {"days": list(days.values())}


def _new_day(number: int) -> Json:
    night: Json = {"moves": [], "attacked": None, "died": None}
    return {"day": number, "night": night, "speeches": [], "votes": [], "exiled": None}


def _enter(day: Json, kind: str, data: Json) -> Json | None:
    """Write an event into its day. Returns the entry if it is a player's move."""
    move = None
    if kind in _NIGHT_MOVES:
        move = {"slot": data["seat"], "type": _NIGHT_MOVES[kind], "target": data["target"]}
        day["night"]["moves"].append(move)
    elif kind == SPEECH:
        move = {"slot": data["seat"], "text": data["text"]}
        day["speeches"].append(move)
    elif kind == "voted":
        move = {"slot": data["seat"], "target": data["target"]}
        day["votes"].append(move)
    elif kind == "attacked":
        day["night"]["attacked"] = data["target"]
    elif kind == "dawn":
        day["night"]["died"] = data["seat"]
    elif kind == "exiled":
        day["exiled"] = {"slot": data["seat"], "by_lot": data["by_lot"]}
    return move
