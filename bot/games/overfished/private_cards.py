"""What one fisher is told: receipts for orders, and their status."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.cards import Advice, Card, Control, standing
from bot.games.overfished.lake_reading import SHOWN_TURNS, lake_reading
from bot.games.overfished.public_cards import BUTTON_PERCENTS, Boards
from bot.games.presenter import ONE_DRAFT
from bot.host.table_view import TableView
from engine import Action
from engine.events import Json
from engine.overfished.state import Orders, View
from engine.overfished.turn import clipped

READING = "Your reading of the lake"


def receipt(table_view: TableView, action: Action) -> Card:
    view: View = table_view.view
    orders: Orders = table_view.orders
    match action["type"]:
        case "fish":
            return _effort_receipt(view, orders)
        case "gift":
            return Card(lead=_gift_receipt(view, orders, action["target"]))
        case "burn":
            return Card(lead=_burn_receipt(view, orders, action["target"]))
        case "vote":
            return Card(lead=f"🗳️ {_vote(view, orders)} You can change that until the vote closes.")
    is_draft = orders.speech and not (view.council and view.council.floor == view.seat)
    return Card(
        lead=_speech(view, orders), quote=orders.speech or "", notes=[ONE_DRAFT] if is_draft else []
    )


def form_advice(table_view: TableView, action_type: str) -> dict[str, Advice]:
    view: View = table_view.view
    held, terms = f"You hold {view.fish}.", view.terms
    advice = {
        "gift": {"fish": Advice(f"{held} Up to {terms.gift_max} a turn; 0 takes a gift back.")},
        "burn": {
            "fish": Advice(f"{held} Each destroys {terms.punish_ratio}; 0 takes a burn back.")
        },
        "say": {"text": Advice(f"As {view.names[view.seat or 0]}", table_view.orders.speech or "")},
    }
    return advice.get(action_type, {})


def status(table_view: TableView, boards: Boards) -> Card:
    view: View = table_view.view
    if view.seat is None:
        return replace(
            boards.ledger(table_view.board.shown),
            title=f"👀 {table_view.board.title}",
            ask=_asked(table_view),
        )
    orders: Orders = table_view.orders
    losses = [f"{own.lost} in turn {own.turn}" for own in view.logbook[-SHOWN_TURNS:] if own.lost]
    return Card(
        title=f"You are {view.names[view.seat]}",
        portrait=view.names[view.seat],
        lead=f"You hold **{view.fish}** fish{_place(view, view.seat)}.",
        notes=[f"🔥 You lost {', '.join(losses)}."] if losses else [],
        sections={
            READING: lake_reading(view),
            "Your orders": _lodged(view, orders) or ["None yet."],
        },
        quote=orders.speech or "",
        ask=_asked(table_view),
        due="Moves on" if view.phase == "speech" else "Closes",
        controls=_controls(table_view, boards),
    )


def own_turn(names: Sequence[str], own: Json) -> Card:
    lines = [
        f"🎣 At {own['effort']:.0%} you landed **{own['catch']}**, and hold **{own['fish']}**.",
        *(f"🔥 You burned {each['cost']} against {names[each['to']]}." for each in own["burned"]),
        *[f"🔥 You lost **{own['lost']}** to the others' fires."] * bool(own["lost"]),
    ]
    return Card(lead="\n".join(lines), tone="bad" if own["lost"] else "water")


def _place(view: View, seat: int) -> str:
    """Says where the seat stands, if the ledger shows what the others hold."""
    ledger = view.ledger[-1].fish if view.ledger else None
    if ledger is None or seat == view.expelled:
        return ""
    rivals = {
        other: fish for other, fish in enumerate(ledger) if other not in (seat, view.expelled)
    }
    if not rivals:
        return ""
    best = max(rivals, key=rivals.__getitem__)
    gap, name = view.fish - rivals[best], view.names[best]
    against = f"{abs(gap)} {'ahead of' if gap > 0 else 'behind'}" if gap else "level with"
    # The ledger leaves out what secret burners have paid.
    doubt = "" if view.terms.punishments_public else ", as far as the ledger shows"
    return f": {standing([view.fish, *rivals.values()], 0)}, {against} {name}{doubt}"


def _controls(table_view: TableView, boards: Boards) -> list[list[Control]]:
    view: View = table_view.view
    offered = {spec.type for spec in table_view.offers}
    if view.council:
        offered -= {"fish"} if view.speaking_round else {"fish", "say", "pass"}
    rows = [*boards.controls(view.phase), *(boards.controls("turn") if view.council else ())]
    if view.phase == "turn":
        rows[-1] = [*_same_again(view), *rows[-1]]
    usable = [[control for control in row if control.action["type"] in offered] for row in rows]
    return [row for row in usable if row]


def _same_again(view: View) -> list[Control]:
    """Councils often settle on an effort that has no button, and it is wanted every turn."""
    effort = view.logbook[-1].effort if view.logbook else None
    if effort is None or round(effort * 100) in BUTTON_PERCENTS:
        return []
    return [Control(f"{effort:.0%} again", {"type": "fish", "effort": effort}, this_step=True)]


def _asked(table_view: TableView) -> str:
    view: View = table_view.view
    if view.council and view.phase == "speech":
        floor = view.council.floor
        return "The floor is yours" if floor == view.seat else f"{view.names[floor]} has the floor"
    if view.seat is None:
        return "The fishers are choosing"
    if view.expelled == view.seat:
        return "You are expelled, and can only speak"
    if table_view.answered:
        return f"{table_view.board.title}: you have answered"
    return f"{table_view.board.title}: " + (
        "cast your vote" if view.phase == "ballot" else "choose an effort"
    )


def _lodged(view: View, orders: Orders) -> list[str]:
    lines = []
    if orders.effort is not None:
        lines.append(f"🎣 {orders.effort:.0%} " + ("every turn" if orders.keep else "this turn"))
    lines += [f"🎁 Give {view.names[seat]} {fish}" for seat, fish in orders.gifts]
    lines += [f"🔥 Burn {fish} against {view.names[seat]}" for seat, fish in orders.burns]
    if orders.voted:
        lines.append(f"🗳️ {_vote(view, orders)}")
    if orders.speech is not None:
        lines.append("🎙️ Your speech is in" if orders.speech else "🎙️ Pass")
    return lines


def _effort_receipt(view: View, orders: Orders) -> Card:
    effort = f"{orders.effort:.0%}"
    if orders.keep:
        return Card(
            lead=f"🎣 You fish at **{effort}** in turn {view.turn}, and until you change it."
        )
    keep = Control(
        f"Keep {effort} every turn", {"type": "fish", "effort": orders.effort, "keep": True}
    )
    return Card(lead=f"🎣 You fish at **{effort}** in turn {view.turn}.", controls=[[keep]])


def _gift_receipt(view: View, orders: Orders, target: int) -> str:
    name, wanted = view.names[target], dict(orders.gifts).get(target, 0)
    if not wanted:
        return f"🎁 You give {name} nothing in turn {view.turn}."
    limit = view.terms.gift_max
    given = dict(clipped(orders.gifts, limit)).get(target, 0)
    text = f"🎁 When turn {view.turn} closes, you give **{name}** {given} of your fish."
    if given < wanted:
        text += f" Not {wanted}: your gifts in one turn come to {limit} at most."
    return text + _if_short(view, orders)


def _burn_receipt(view: View, orders: Orders, target: int) -> str:
    name, cost = view.names[target], dict(orders.burns).get(target, 0)
    if not cost:
        return f"🔥 You burn nothing against {name} in turn {view.turn}."
    seen = (
        "Everyone will see who did it." if view.terms.punishments_public else "Nobody is told who."
    )
    return (
        f"🔥 When turn {view.turn} closes, you burn {cost} of your fish to destroy up to "
        f"{cost * view.terms.punish_ratio} of **{name}**'s. {seen}{_if_short(view, orders)}"
    )


def _if_short(view: View, orders: Orders) -> str:
    owed = sum(fish for _, fish in (*clipped(orders.gifts, view.terms.gift_max), *orders.burns))
    if owed <= view.fish:
        return ""
    return f" You hold {view.fish} now, so it depends on your catch."


def _vote(view: View, orders: Orders) -> str:
    if orders.vote is None:
        return "You abstain."
    name = view.names[orders.vote]
    return (
        f"You vote to expel **{name}**." if view.expelled is None else f"You vote **{name}** back."
    )


def _speech(view: View, orders: Orders) -> str:
    if orders.speech is None:
        return "🎙️ Your draft is dropped."
    if view.council is None or view.speaking_round is None:
        return "🎙️ Kept as your draft, for the next council that is held:"
    if view.council.floor == view.seat:
        return "🎙️ The floor is yours, and you say:" if orders.speech else "🎙️ You pass."
    when = "when the floor reaches you"
    if view.speaking_round > view.terms.commune_rounds:
        when = "as your reply" if orders.speech else "when your reply is due"
    elif view.terms.commune_rounds > 1:
        when += f" in round {view.speaking_round}"
    return (
        f"🎙️ Kept as your draft, to go out {when}:" if orders.speech else f"🎙️ You will pass {when}."
    )
