"""The presenter's cards, for the browser seat to draw."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games import LESSON, presenter_for
from bot.games.cards import Card
from bot.games.presenter import Presenter
from bot.host.moderation import Removed
from bot.host.notices import Board
from bot.host.table import Table
from bot.host.table_view import TableView
from engine import Event
from engine.actions import TextField
from engine.events import Json
from engine.questions import described

_LEFT = "You have left this game. You can still watch."


def screen_for(table: Table, seat: int | None, now: float) -> Json:
    table_view, presenter = table.view_for(seat), presenter_for(table.game)
    forms = {}
    for spec in table_view.offers:
        advice = presenter.form_advice(table_view, spec.type).items()
        forms[spec.type] = described(spec) | {"advice": {name: it._asdict() for name, it in advice}}
    return {
        "pitch": presenter.pitch(),
        "step": presenter.open_step(table_view.board),
        "status": _status(table, seat, presenter, table_view),
        "title": table_view.board.title,
        "floor": _floor(presenter, table_view.board),
        "glance": "" if seat is None else presenter.glance(table_view),
        "tip": LESSON.tip(table_view) if table.setup.is_guided and seat is not None else None,
        "forms": forms,
        "version": table_view.version,
        "awaited": table_view.version is not None and not table_view.answered,
        "seconds": None if table_view.deadline is None else table_view.deadline - now,
        "presence": None if seat is None else table.presence(seat),
    }


def _status(table: Table, seat: int | None, presenter: Presenter, table_view: TableView) -> Card:
    """A seat whose player is out of the game is offered no move, and is told why."""
    status = presenter.status(table_view)
    if seat is None:
        return status
    if table.presence(seat) in ("here", "away"):
        return _muted(status, table_view) if table.is_muted(seat) else status
    why = str(Removed()) if table.has_removed(table.occupants[seat].user) else _LEFT
    return replace(status, ask=why, controls=())


def _muted(status: Card, table_view: TableView) -> Card:
    """A muted player is not asked to write what would then be refused."""
    spoken = {
        spec.type
        for spec in table_view.offers
        if any(isinstance(field, TextField) and not field.optional for field in spec.fields)
    }
    rows = (
        [each for each in row if not (each.form and each.action["type"] in spoken)]
        for row in status.controls
    )
    return replace(status, ask=f"🔇 {status.ask}", controls=[row for row in rows if row])


def _floor(presenter: Presenter, board: Board) -> Card | None:
    """Where a gathering stands, without the ledger, which the story has told already."""
    if not board.gathering:
        return None
    card, told = presenter.open_step(board), presenter.gathering(board).lead
    return replace(card, lead=card.lead.removesuffix(told).strip(), notes=(), controls=())


def add_cards(table: Table, seat: int | None, messages: Sequence[Json]) -> None:
    """Give a card to each event of the game that has one."""
    presenter, table_view = presenter_for(table.game), table.view_for(seat)
    for message in (each for each in messages if "data" in each):
        event = Event(message["kind"], message["data"])
        if card := presenter.announcement(event) or presenter.letters(table_view, [event]):
            message["card"] = card
