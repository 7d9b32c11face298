"""A round in the meadow: harvest, sanctions, collapse or regrowth."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from operator import add, itemgetter

from engine.events import SEALED, Event, Json
from engine.meadow.state import (
    Ledger,
    Message,
    Orders,
    PastRound,
    Sanction,
    Sanctioned,
    Scene,
    State,
    Terms,
)

ROUND_CLOSED = "round_closed"
ROUND_RECORD = "round_record"

_MOST_REMEMBERED = 5
_MOST_SET_ASIDE = 6
_older, _recent = itemgetter(slice(-2)), itemgetter(slice(-2, None))


def play_round(
    terms: Terms, state: State, orders: Sequence[Orders], auto: Set[int]
) -> tuple[State, list[Event]]:
    turn = state.scene.turn
    demands, sanctions, messages = [], [], []
    for seat, order in enumerate(orders):
        demands.append(order.demand or 0)
        if order.sanction is not None:
            sanctions.append(Sanction(seat, order.sanction))
        if order.message:
            messages.append(Message(seat, order.message))
    demanded = sum(demands)
    total = min(float(demanded), state.stock)
    met = total / demanded if demanded else 1.0
    harvests = [demand * met for demand in demands]
    ledger = _entered(terms, state.ledger, harvests, sanctions)

    left = state.stock - total
    collapse_turn = state.collapse_turn or (turn if left < terms.collapse_threshold else None)
    stock = left if collapse_turn else regrown(terms, left)

    scene = Scene(turn + 1, round(stock, 2), collapse_turn is not None, total, tuple(messages))
    taken, sent = (ledger.last_harvests, tuple(sanctions)) if terms.ledger_public else (None, ())
    past = PastRound(turn, state.scene.stock, scene.stock, total, taken, sent, scene.messages)
    history, logbooks = state.history, state.logbooks
    earlier, earlier_logbooks = state.earlier, state.earlier_logbooks
    # Rounds are set aside three at a time and forgotten nine at a time, so that most prompts
    # extend the one before.
    if len(history) == _MOST_REMEMBERED:
        if len(earlier) == _MOST_SET_ASIDE:
            earlier, earlier_logbooks = (), ()
        else:
            earlier += _older(history)
            before = earlier_logbooks or ((),) * len(logbooks)
            earlier_logbooks = tuple(map(add, before, map(_older, logbooks)))
        history, logbooks = _recent(history), tuple(map(_recent, logbooks))
    after = State(
        stock,
        scene,
        ledger,
        _sanctioned(state, sanctions) if sanctions else state.sanctioned,
        state.sanctions_total + len(sanctions),
        collapse_turn,
        (*history, past),
        tuple(map(add, logbooks, zip(harvests))),
        earlier,
        earlier_logbooks,
    )
    record = {
        "t": turn,
        "stock_before": state.stock,
        "stock_after_harvest": left,
        "stock_after_regrowth": stock,
        "demands": demands,
        "harvests": harvests,
        "sanctions": _sanctions_json(sanctions),
        "scores": list(ledger.scores),
        "auto": sorted(auto),
    }
    closed = {"t": turn, **public_json(scene, ledger if terms.ledger_public else None)}
    events = [Event(ROUND_CLOSED, closed), Event(ROUND_RECORD, record, SEALED)]
    if not terms.ledger_public:
        events += _own_rounds(turn, ledger)
    return after, events


def public_json(scene: Scene, ledger: Ledger | None) -> Json:
    return {
        "stock": scene.stock,
        "collapsed": scene.collapsed,
        "total": scene.last_total,
        "messages": [{"seat": message.seat, "text": message.text} for message in scene.messages],
        "harvests": list(ledger.last_harvests) if ledger else None,
        "sanctions": _sanctions_json(ledger.last_sanctions) if ledger else None,
        "scores": list(ledger.scores) if ledger else None,
    }


def growth(terms: Terms, stock: float) -> float:
    return terms.regrowth_rate * stock * (1 - stock / terms.stock_capacity)


def regrown(terms: Terms, left: float) -> float:
    return min(terms.stock_capacity, left + growth(terms, left))


def _entered(
    terms: Terms, ledger: Ledger, harvests: Sequence[float], sanctions: Sequence[Sanction]
) -> Ledger:
    scores = list(map(add, ledger.scores, harvests))
    for sanction in sanctions:
        scores[sanction.frm] -= terms.sanction_cost
        scores[sanction.to] -= terms.sanction_burn
    harvested = tuple(map(add, ledger.harvested, harvests))
    return Ledger(tuple(harvests), tuple(sanctions), harvested, tuple(scores))


def _sanctioned(state: State, sanctions: Iterable[Sanction]) -> tuple[Sanctioned | None, ...]:
    latest = list(state.sanctioned)
    for seat, times in Counter(sanction.to for sanction in sanctions).items():
        latest[seat] = Sanctioned(state.scene.turn, times)
    return tuple(latest)


def _own_rounds(turn: int, ledger: Ledger) -> list[Event]:
    """Returns what the ledger would have told each seat about itself."""
    targets = [sanction.to for sanction in ledger.last_sanctions]
    return [
        Event(
            "own_round",
            {"t": turn, "harvest": harvest, "sanctioned": targets.count(seat), "score": score},
            (seat,),
        )
        for seat, (harvest, score) in enumerate(
            zip(ledger.last_harvests, ledger.scores, strict=True)
        )
    ]


def _sanctions_json(sanctions: Sequence[Sanction]) -> list[Json]:
    return [{"frm": each.frm, "to": each.to} for each in sanctions] if sanctions else []
