"""The private cards on which an effort, a gift or a burn is chosen by taps alone."""

from collections.abc import Sequence

from bot.games.cards import BACK, Card, Control, Row, by_figure, in_rows
from bot.host.table_view import TableView
from engine import Action
from engine.overfished.state import Orders, View

AMOUNTS = (1, 2, 3, 5, 10)


def picker(table_view: TableView, draft: Action) -> Card | None:
    view: View = table_view.view
    if draft["type"] == "fish":
        return _efforts(view)
    if draft["type"] not in ("gift", "burn"):
        return None
    if draft.get("target") in _others(view):
        return _amounts(view, table_view.orders, draft["type"], draft["target"])
    return _targets(view, table_view.orders, draft["type"])


def _efforts(view: View) -> Card:
    # While the council sits, the only effort that can be set is a standing one.
    keep = {"keep": True} if view.council else {}
    none, *efforts = (
        Control(
            f"{percent}%", {"type": "fish", "effort": percent / 100, **keep}, this_step=not keep
        )
        for percent in range(0, 101, 5)
    )
    when = f"from turn {view.turn} on" if keep else f"in turn {view.turn}"
    return Card(
        f"🎣 Your effort {when}",
        f"At 100% on a full lake, you land about **{view.boat}** fish.",
        controls=[
            *in_rows(efforts, 5),
            [none, Control("Type it", {"type": "fish"}, form=True), BACK],
        ],
    )


def _targets(view: View, orders: Orders, kind: str) -> Card:
    others, ordered = _others(view), _ordered(orders, kind)
    figures: dict[int, tuple[str, ...]] = {}
    if view.ledger and (catch := view.ledger[-1].catch) and (fish := view.ledger[-1].fish):
        others = [seat for seat in by_figure(catch) if seat in others]
        figures = {seat: (f"+{catch[seat]}", str(fish[seat])) for seat in others}
    mark = "🎁" if kind == "gift" else "🔥"
    names = [
        Control(view.names[seat], {"type": kind, "target": seat}, form=True, picker=True)
        for seat in others
    ]
    return Card(
        "🎁 Who gets your fish?" if kind == "gift" else "🔥 Whose fish will you burn?",
        _terms(view, kind),
        columns=("last catch", "held") if figures else (),
        rows=[
            Row(seat, figures.get(seat, ()), f"{mark} {ordered[seat]}" if seat in ordered else "")
            for seat in others
        ],
        notes=[] if view.terms.ledger_public else ["Catches and holdings are secret here."],
        tone="good" if kind == "gift" else "bad",
        controls=in_rows([*names, BACK], 4),
    )


def _amounts(view: View, orders: Orders, kind: str, target: int) -> Card:
    name, terms, aimed = view.names[target], view.terms, {"type": kind, "target": target}
    amounts: Sequence[int] = AMOUNTS
    title, verb, most = f"🔥 How many against {name}?", "Burn", terms.gift_max
    if kind == "gift":
        title, verb = f"🎁 How many for {name}?", "Give"
        amounts = range(1, most + 1) if most <= len(AMOUNTS) else [*AMOUNTS[:-1], most]
    choices = [Control(f"{verb} {fish}", aimed | {"fish": fish}, primary=True) for fish in amounts]
    held = view.ledger[-1].fish if view.ledger else None
    undo = [Control("Take it back", aimed | {"fish": 0})] * (target in _ordered(orders, kind))
    typed = Control("Type it", aimed, form=True)
    back = Control("Back", {"type": kind}, form=True, picker=True)
    return Card(
        title,
        (f"**{name}** holds **{held[target]}**. " if held else "") + _terms(view, kind),
        tone="good" if kind == "gift" else "bad",
        controls=[*in_rows(choices, 3), [*undo, typed, back]],
    )


def _terms(view: View, kind: str) -> str:
    terms, held = view.terms, f"You hold **{view.fish}**."
    when = f"It happens when turn {view.turn} closes"
    if kind == "gift":
        return f"{held} You can give up to {terms.gift_max} a turn. {when}."
    seen = "everyone sees who did it" if terms.punishments_public else "nobody is told who did it"
    return f"{held} Each of yours destroys {terms.punish_ratio} of theirs. {when}, and {seen}."


def _others(view: View) -> list[int]:
    return [seat for seat in range(len(view.names)) if seat not in (view.seat, view.expelled)]


def _ordered(orders: Orders, kind: str) -> dict[int, int]:
    return dict(orders.gifts if kind == "gift" else orders.burns)
