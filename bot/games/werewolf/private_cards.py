"""What one player is told: their role card, their choices, and receipts."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.cards import Card, Control
from bot.games.presenter import ONE_DRAFT
from bot.games.werewolf.public_cards import ABSTAIN, SPEAKING, Boards, a_role
from bot.host.table_view import TableView
from engine import Action, Event
from engine.werewolf.state import Orders, View

_AIMS = {
    "werewolf": "Each night your pack kills one. You win once you are as many as the rest.",
    "seer": "Each night you learn one player's role. You win once no wolf is left.",
    "doctor": "Whoever you cover at night cannot be killed. You win once no wolf is left.",
    "villager": "You have only your voice and your vote. You win once no wolf is left.",
}
_VERBS = {"kill": "attack", "heal": "cover", "inspect": "inspect", "vote": "vote for"}


def status(table_view: TableView, boards: Boards) -> Card:
    view: View = table_view.view
    if view.seat is None or view.role is None:
        public = boards.open(table_view.board)
        if view.seat is None:
            return replace(public, lead="", controls=())
        lead = "You are dead, and see what a spectator sees. You still win if your side does."
        return Card(f"You were {view.names[view.seat]}", lead, ask=public.ask, due=public.due)
    orders: Orders = table_view.orders
    offered = table_view.offers[0].type if table_view.offers else None
    sections = {
        "What you know": _knowledge(view),
        "Your move": [_move(view, orders, offered)] if orders.answered and offered else [],
    }
    return Card(
        title=f"You are {view.names[view.seat]}",
        portrait=view.names[view.seat],
        lead=f"You are {a_role(view.role)}\n{_AIMS[view.role]}",
        sections={heading: lines for heading, lines in sections.items() if lines},
        quote=orders.speech,
        ask=_asked(table_view, boards, offered),
        due=boards.open(table_view.board).due,
        controls=_controls(view, boards, offered),
    )


def glance(view: View) -> str:
    """Says in one line whose roles the player has learned in secret."""
    found = (f"**{view.names[seat]}**: {role}" for seat, role in dict(view.findings).items())
    return " · ".join([*_fellows(view.names, view.wolves, view.seat), *found])


def receipt(table_view: TableView, action: Action) -> Card:
    orders: Orders = table_view.orders
    when = "" if table_view.version is not None else " It waits until your turn comes."
    if orders.speech:
        return Card(
            lead=f"🎙️ That is your speech.{when}",
            quote=orders.speech,
            notes=[ONE_DRAFT] if when else [],
        )
    return Card(lead=_move(table_view.view, orders, action["type"]) + when)


def news(names: Sequence[str], event: Event, seat: int | None) -> str:
    """Words a vote, or a secret of the night. Other events give an empty string."""
    data = event.data
    target = "nobody" if data.get("target") is None else f"**{names[data['target']]}**"
    match event.kind:
        case "dealt":
            return f"You are {a_role(data['role'])}\n{_AIMS[data['role']]}"
        case "pack":
            return "\n".join(f"🐺 {line}" for line in _fellows(names, data["wolves"], seat))
        case "picked":
            return f"🐺 {_whose(names, data['seat'], seat)} pick tonight is {target}."
        case "attacked":
            return f"🐺 The pack attacks {target}."
        case "inspected" if data["role"]:
            return f"🔮 You find that {target} is {a_role(data['role'])}"
        case "inspected":
            return "🔮 You inspect nobody."
        case "covered":
            return f"💉 You cover {target} tonight."
        case "saved":
            return f"💉 The wolves came for {target}, and you saved them."
        case "voted":
            vote = "abstains" if data["target"] is None else f"votes for {target}"
            return f"🗳️ {names[data['seat']]} {vote}."
    return ""


def _whose(names: Sequence[str], seat: int, reader: int | None) -> str:
    return "Your" if seat == reader else f"{names[seat]}'s"


def _fellows(names: Sequence[str], wolves: Sequence[int], reader: int | None) -> list[str]:
    return [f"**{names[wolf]}** is your fellow wolf." for wolf in wolves if wolf != reader]


def _knowledge(view: View) -> list[str]:
    names = view.names
    return [
        *_fellows(names, view.wolves, view.seat),
        *(
            f"{_whose(names, pick.seat, view.seat)} pick tonight is **{names[pick.target]}**."
            for pick in view.picks
            if pick.target is not None
        ),
        *(f"**{names[seat]}** is {a_role(role)}" for seat, role in dict(view.findings).items()),
        *(f"You saved **{names[seat]}** in night {night}." for night, seat in view.saves),
    ]


def _move(view: View, orders: Orders, action_type: str) -> str:
    if action_type == "chat":
        return "🎙️ You make a speech." if orders.speech else "🎙️ You pass."
    target = "nobody" if orders.target is None else f"**{view.names[orders.target]}**"
    return f"{'🗳️' if action_type == 'vote' else '🌙'} You {_VERBS[action_type]} {target}."


def _asked(table_view: TableView, boards: Boards, offered: str | None) -> str:
    if table_view.board.kind == "speech" and table_view.version is not None:
        return "The floor is yours"
    if offered in _VERBS:
        return f"Whom do you {_VERBS[offered]}?"
    if table_view.board.kind == "night":
        return "You have nothing to do before dawn"
    return boards.open(table_view.board).ask


def _controls(view: View, boards: Boards, offered: str | None) -> list[Sequence[Control]]:
    if offered is None:
        return []
    if offered == "chat":
        return [list(SPEAKING)]
    return [*boards.naming(offered, view.targets), *[[ABSTAIN]] * (offered == "vote")]
