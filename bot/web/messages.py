"""An episode's journal as one caller may read it."""

from collections.abc import Sequence

from bot.host import notices
from engine import Event, visible
from engine.events import Json

_TOLD_AS = {
    notices.LOBBY: "lobby",
    notices.STARTED: "started",
    notices.BOARD: "step",
    notices.ASKED: "request",
    notices.MISSED: "timeout",
    notices.AWAY: "away",
    notices.BACK: "back",
    notices.NOTE: "note",
    notices.PAUSED: "paused",
    notices.RESUMED: "resumed",
    notices.ABORTED: "aborted",
}


def messages_for(
    events: Sequence[Event], seat: int | None, request: Json | None, *, finished: bool
) -> list[Json]:
    """Numbered over what the caller may read, so that a gap gives nothing away.

    What was sealed follows the end, which keeps the numbers of all before it as they were.
    """
    readable = [event for event in visible(events, seat) if _is_told(event)]
    if finished:
        readable += [event for event in events if not event.is_for(seat) and _is_unsealed(event)]
    return [_message(number, event, request) for number, event in enumerate(readable, 1)]


def _is_told(event: Event) -> bool:
    return event.kind in _TOLD_AS or not event.kind.startswith(notices.PREFIX)


def _is_unsealed(event: Event) -> bool:
    """Other seats' requests and absences stay theirs, for they show which seats were people."""
    return event.kind == notices.NOTE or not event.kind.startswith(notices.PREFIX)


def _message(number: int, event: Event, request: Json | None) -> Json:
    kind = _TOLD_AS.get(event.kind, event.kind)
    message: Json = {"n": number, "kind": kind}
    if event.audience is not None and len(event.audience) == 1:
        message["to"] = event.audience[0]
    if event.kind in (notices.MISSED, notices.AWAY):
        return message | {kind: True}
    if event.kind != notices.ASKED:
        return message | {"data": event.data}
    if request and request["version"] == event.data["version"]:
        return message | request
    return message | {"kind": "closed_request"}
