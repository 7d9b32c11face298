"""What one seat of Commons is told, and what its pact commands mean."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.cards import Advice, Card, Control, Remark, fixed, number
from bot.games.commons.public_cards import Boards, described, pact_lines
from bot.host.table_view import TableView
from engine import Action, Event, Refusal
from engine.commons.pacts import pact_json
from engine.commons.state import Orders, Pact, View
from engine.commons.turn import sighting_json
from engine.events import Json

SHOWN_LETTERS = 6
SHOWN_OFFERS = 3
LISTED_PACTS = 50
_SECOND_OFFER = "You have one offer a turn. A new one to the same fishers changes its terms."


def status(table_view: TableView, boards: Boards) -> Card:
    view: View = table_view.view
    sight, own = view.terms.sight, view.seat or 0
    blurred = "noisy" in (sight.stock, sight.wealth, sight.harvests)
    seen = table_view.board.shown | sighting_json(view.sighting)
    card = boards.ledger(seen, "about " * (sight.stock == "noisy")) if blurred else Card()
    sections = {
        "Your sighting": [card.lead, f"Blurred figures are off by up to {sight.noise:.0%}."]
        * blurred,
        "Offered to you": _newest([_offer(view, pact) for pact in _waiting(table_view)]),
        "Waiting for others": _newest(_pending(view)),
        "Your orders": _lodged(view, table_view.orders) or ["None yet."],
    }
    took = f"You took **{number(view.last.harvest)}**. " if view.last else ""
    asked = "you have answered" if table_view.answered else "choose a harvest"
    return replace(
        card,
        title=f"You are {view.names[own]}",
        portrait=view.names[own],
        lead=f"{took}Your wealth is **{number(view.wealth)}**, and your limit **{_limit(view)}**.",
        notes=(),
        remarks=[
            Remark(each.seat, each.text, "whispers") for each in view.messages if each.to == own
        ],
        sections={heading: lines for heading, lines in sections.items() if lines},
        ask=f"{table_view.board.title}: {asked}",
        controls=[*boards.controls(view.limit), *_accepting(table_view)],
    )


def letters(table_view: TableView, events: Sequence[Event]) -> Card | None:
    view: View = table_view.view
    received = [event for event in events if event.data.get("seat") != view.seat]
    whispers = [
        Remark(event.data["seat"], event.data["text"], f"whispered in turn {event.data['t']}")
        for event in received
        if event.kind == "private_message"
    ]
    proposed = {event.data["id"] for event in received if event.kind == "pact_proposed"}
    offers = [_offer(view, pact) for pact in _waiting(table_view) if pact.id in proposed][
        -LISTED_PACTS:
    ]
    if not (whispers or offers):
        return None
    # However many one turn brought, none is pushed out by another of that turn.
    newest = sum(each.aside == whispers[-1].aside for each in whispers)
    remarks, controls = (
        whispers[-max(newest, SHOWN_LETTERS) :],
        _accepting(table_view) if offers else [],
    )
    return Card(
        "📨 For you alone", notes=offers, remarks=remarks, tone="council", controls=controls
    )


def receipt(table_view: TableView, action: Action) -> Card:
    view: View = table_view.view
    orders: Orders = table_view.orders
    if action["type"] == "harvest":
        return Card(lead=f"🎣 You take **{_taking(view, orders)}** in turn {view.turn}.")
    waits = "" if table_view.answered else " Now choose your harvest."
    if action["type"] in ("broadcast", "send_private"):
        to = action.get("target")
        readers = "Everybody reads" if to is None else f"Only **{view.names[to]}** reads"
        for message in (each for each in orders.messages if each.to == to):
            nothing = {"type": action["type"], "text": ""} | ({} if to is None else {"target": to})
            return Card(
                lead=f"💬 {readers} this when turn {view.turn} closes.{waits}",
                quote=message.text,
                controls=[[Control("Take it back", nothing)]],
            )
        return Card(lead="💬 That message is taken back.")
    notes = [_SECOND_OFFER] * (action["type"] == "propose_pact")
    return Card(lead=f"{_promises(view, orders)[action['type']]}.{waits}", notes=notes)


def form_advice(table_view: TableView, action_type: str) -> dict[str, Advice]:
    view: View = table_view.view
    has_spoken = any(each.to is None for each in table_view.orders.messages)
    heard = (
        "It is added to what you wrote" if has_spoken else "Everybody reads it when the turn closes"
    )
    turn = view.turn + view.terms.announce_lead
    advice = {
        "harvest": {"amount": Advice(f"Your limit is {_limit(view)}")},
        "announce_intended_harvest": {
            "amount": Advice(f"For turn {turn}. It binds you to nothing")
        },
        "broadcast": {"text": Advice(heard)},
        "send_private": {"text": Advice("Private until the end, when it is in the replay")},
        "propose_pact": {
            "cap": Advice(
                "For a cap: the most that each may take", only_if=("kind", "harvest_cap")
            ),
            "tolerance": Advice(
                "For the mean: the percent above it that is allowed",
                only_if=("kind", "no_aggression"),
            ),
        },
        "pledge": {"cap": Advice("From this turn to the end, for all to see")},
    }
    return advice.get(action_type, {})


def proposal(table_view: TableView, options: Json) -> Action:
    """Makes the action of `/pact propose`, adding the proposer to the parties."""
    if (options["cap"] is None) == (options["tolerance"] is None):
        raise Refusal(
            "Give a cap for each party, or else a tolerance: the percent by which a party may pass "
            "the parties' mean."
        )
    kind = "no_aggression" if options["cap"] is None else "harvest_cap"
    parties = sorted({*options["parties"], table_view.view.seat})
    return {**options, "type": "propose_pact", "kind": kind, "parties": parties}


def acceptance(table_view: TableView, options: Json) -> Action:
    """Makes the action of `/pact accept`, given a pact, its proposer, or nothing if one waits."""
    view: View = table_view.view
    typed, waiting = options["pact"].strip().casefold(), _waiting(table_view)
    if not waiting:
        cure = "`/pact propose` offers one." if view.terms.talk_enabled else "This table has none."
        raise Refusal(f"No pact is waiting for your answer. {cure}")
    meant = [
        each for each in waiting if typed in ("", each.id, view.names[each.accepted[0]].casefold())
    ]
    if len(meant) != 1:
        raise Refusal("Pick the pact from the list. `/pact list` shows those offered to you.")
    return {"type": "accept_pact", "pact": meant[0].id}


def pact_list(table_view: TableView, options: Json) -> Card:
    view: View = table_view.view
    shown, broken = table_view.board.shown, table_view.board.shown["violations"] or ()
    offers = [_offer(view, pact) for pact in _waiting(table_view)]
    lists = {
        "In force": pact_lines(view.names, shown["pacts"], broken, LISTED_PACTS, view.seat),
        "Offered to you": _newest(offers, LISTED_PACTS),
        "Waiting for others": _newest(_pending(view), LISTED_PACTS),
    }
    notes = [line for title, lines in lists.items() if lines for line in (f"**{title}**", *lines)]
    lead = "" if notes else "There are none yet."
    return Card("🤝 Pacts", lead, notes=notes, tone="council", controls=_accepting(table_view))


def _waiting(table_view: TableView) -> list[Pact]:
    """Lists the offers that the seat has not accepted, either before or in its present orders."""
    view: View = table_view.view
    unsigned = (pact for pact in view.proposals if view.seat not in pact.accepted)
    return [pact for pact in unsigned if pact.id not in table_view.orders.accepts]


def _pending(view: View) -> list[str]:
    return [_described(view, pact) for pact in view.proposals if view.seat in pact.accepted]


def _offer(view: View, pact: Pact) -> str:
    return f"🤝 **{view.names[pact.accepted[0]]}** offers a pact. {_described(view, pact)}."


def _newest(lines: list[str], most: int = SHOWN_OFFERS) -> list[str]:
    return lines[-most:] + [f"*and {len(lines) - most} more*"] * (len(lines) > most)


def _limit(view: View) -> str:
    return fixed(view.limit, 2)


def _accepting(table_view: TableView) -> list[list[Control]]:
    match _waiting(table_view):
        case []:
            return []
        case [pact]:
            accept = {"type": "accept_pact", "pact": pact.id}
            return [[Control("Accept the pact", accept, terms=_offer(table_view.view, pact))]]
    return [[Control("Accept a pact", {"type": "accept_pact"}, form=True)]]


def _described(view: View, pact: Pact) -> str:
    return described(view.names, pact_json(pact))


def _taking(view: View, orders: Orders) -> str:
    request = orders.request or 0
    return f"{_limit(view)}, your limit," if request > view.limit else f"{request:g}"


def _promises(view: View, orders: Orders) -> dict[str, str]:
    """Describes each promise in a seat's orders, keyed by the type of action that made it."""
    lines = {}
    if orders.announcement is not None:
        turn = view.turn + view.terms.announce_lead
        lines["announce_intended_harvest"] = (
            f"📣 You announce **{orders.announcement:g}** for turn {turn}"
        )
    if orders.proposal:
        lines["propose_pact"] = (
            f"🤝 You offer a pact when the turn closes. {_described(view, orders.proposal)}"
        )
    if orders.pledge:
        lines["pledge"] = (
            f"✋ You pledge to take at most **{orders.pledge.cap:g}**, from this turn on"
        )
    if orders.accepts:
        lines["accept_pact"] = (
            "🤝 You accept. It holds from the turn after every party has accepted"
        )
    return lines


def _lodged(view: View, orders: Orders) -> list[str]:
    return [
        *([] if orders.request is None else [f"🎣 Take {_taking(view, orders).rstrip(',')}"]),
        *_promises(view, orders).values(),
        *(
            f"💬 A message to {'everybody' if each.to is None else view.names[each.to]}"
            for each in orders.messages
        ),
    ]
