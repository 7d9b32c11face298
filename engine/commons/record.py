"""The replay of Commons, read from its events."""

from collections.abc import Sequence

from engine.events import ENDED, REMARK, Event, Json

OPENED = "commons_opened"
TURN_RECORD = "turn_record"
CONDUCT = "conduct"
PRIVATE_MESSAGE = "private_message"
PACT_PROPOSED = "pact_proposed"
PACT_ACCEPTED = "pact_accepted"
PACT_ACTIVE = "pact_active"

_OUTCOME = ("wealth", "gate_passed", "lie_score", "violations")


def replay_record(events: Sequence[Event]) -> Json:
    record: Json = {"game": {}, "turns": [], "pacts": [], "outcome": {}}
    # A turn's talk and conduct come before the record that closes it.
    talk = _no_talk()
    for event in events:
        kind, data = event.kind, event.data
        if kind == OPENED:
            record["game"] = data
        elif kind in (REMARK, PRIVATE_MESSAGE):
            said = {"slot": data["seat"], "to": data.get("to"), "text": data["text"]}
            talk["messages"].append(said)
        elif kind == PACT_PROPOSED:
            talk["proposed"].append(data)
        elif kind == PACT_ACCEPTED:
            talk["accepted"].append(data)
        elif kind == CONDUCT:
            talk["violations"] = data["violations"]
        elif kind == PACT_ACTIVE:
            record["pacts"].append(data)
        elif kind == TURN_RECORD:
            record["turns"].append(data | talk)
            talk = _no_talk()
        elif kind == ENDED:
            record["outcome"] = {key: data[key] for key in _OUTCOME}
    return record


def _no_talk() -> Json:
    return {"messages": [], "proposed": [], "accepted": [], "violations": []}
