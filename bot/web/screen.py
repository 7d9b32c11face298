"""The presenter's cards, for the browser seat to draw."""

from collections.abc import Sequence

from bot.games import presenter_for
from bot.host.table import Table
from bot.web.requests import described
from engine import Event
from engine.events import Json


def screen_for(table: Table, seat: int | None, now: float) -> Json:
    outlook, presenter = table.outlook(seat), presenter_for(table.game)
    advice = {
        spec.type: {
            name: each._asdict() for name, each in presenter.form_advice(outlook, spec.type).items()
        }
        for spec in outlook.offers
    }
    return {
        "pitch": presenter.pitch(),
        "step": presenter.open_step(outlook.board),
        "status": presenter.status(outlook),
        "forms": {
            spec.type: described(spec) | {"advice": advice[spec.type]} for spec in outlook.offers
        },
        "version": outlook.version,
        "awaited": outlook.version is not None and not outlook.answered,
        "seconds": None if outlook.deadline is None else outlook.deadline - now,
        "presence": None if seat is None else table.presence(seat),
    }


def add_cards(table: Table, seat: int | None, messages: Sequence[Json]) -> None:
    """Give a card to each event of the game that has one."""
    presenter, outlook = presenter_for(table.game), table.outlook(seat)
    for message in (each for each in messages if "data" in each):
        event = Event(message["kind"], message["data"])
        if card := presenter.announcement(event) or presenter.letters(outlook, [event]):
            message["card"] = card
