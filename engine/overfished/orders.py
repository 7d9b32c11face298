"""What a fisher may do, and how each action changes its orders."""

from dataclasses import replace
from functools import lru_cache

from engine.actions import (
    Action,
    ActionSpec,
    FlagField,
    NumberField,
    SeatField,
    TextField,
    spec_for,
)
from engine.errors import Refusal
from engine.overfished.state import Orders, Parcels, View

MOST_BURNED = 9999

_FISH = ActionSpec(
    "fish",
    "Fish",
    (NumberField("effort", "Effort", 0, 1, percent=True), FlagField("keep", "Keep it every turn")),
    answers=True,
)
_PASS = ActionSpec("pass", "Pass", answers=True)
_BURNED = NumberField("fish", "Your fish to burn", 0, MOST_BURNED, whole=True, default=1)


def offers(view: View) -> tuple[ActionSpec, ...]:
    if view.seat is None or view.phase == "over":
        return ()
    terms, out, fishing = view.terms, view.expelled, view.phase == "turn"
    speaks = terms.commune_rounds and (terms.commune_every or not fishing)
    speaking = _speaking(terms.speech_chars) if speaks else ()
    if view.seat == out:
        return speaking
    votes = terms.ballots and not fishing and (out is not None or not view.expulsion_spent)
    return (_FISH, *speaking, *_aimed(view.seat, view.names, terms.gift_max, out, votes=votes))


def amend(view: View, orders: Orders, action: Action) -> Orders:
    kind = action.get("type")
    if reason := _reason_against(view, action):
        raise Refusal(reason)
    if kind == "fish" and view.seat is not None:
        # Most actions are this one, so it is spared the list of offers and the slow `replace`.
        given, rest = _FISH.read(action), (orders.speech, orders.voted, orders.vote)
        return Orders(given["effort"], given["keep"], orders.gifts, orders.burns, *rest)
    given = spec_for(offers(view), kind).read(action)
    match kind:
        case "gift":
            return replace(orders, gifts=_with(orders.gifts, given["target"], given["fish"]))
        case "burn":
            return replace(orders, burns=_with(orders.burns, given["target"], given["fish"]))
        case "vote":
            return replace(orders, voted=True, vote=given["target"])
    text = given.get("text", "")
    if text or view.speaking_round:
        return orders.with_speech(text)
    # A pass that came too late must not silence the seat at the next council.
    if orders.speech is None:
        raise Refusal("The floor is not coming to you just now, so there is nothing to pass.")
    return orders.with_speech(None)


def why_late(view: View, *, missed: bool) -> str | None:
    """A speech with no floor to come is late, or from halfway to the next council a draft."""
    if view.speaking_round or not view.councils:
        return None
    terms, last = view.terms, view.councils[-1]
    if view.council is None:
        next_after = last.before_turn - 1 + terms.commune_every
        is_nearer = next_after - view.turn <= view.turn - last.before_turn
        if terms.commune_every and is_nearer and not missed:
            return None
        coming = f" The next one is due after turn {next_after}." if terms.commune_every else ""
        return f"Council {last.number} is over, so it is too late to speak there.{coming}"
    if terms.right_of_reply and last.round == terms.commune_rounds:
        return "The floor has passed you. If a later speaker names you, you can reply."
    return "The floor has passed you, and does not come back in this council."


def _with(parcels: Parcels, target: int, fish: int) -> Parcels:
    """A second order for one target replaces the first, and an order of nothing takes it back."""
    return tuple((seat, count) for seat, count in (dict(parcels) | {target: fish}).items() if count)


@lru_cache(maxsize=64)
def _speaking(speech_chars: int) -> tuple[ActionSpec, ...]:
    speech = TextField("text", "Your speech", speech_chars)
    return ActionSpec("say", "Speak", (speech,), answers=True), _PASS


@lru_cache(maxsize=8192)
def _aimed(
    seat: int, names: tuple[str, ...], gift_max: int, out: int | None, *, votes: bool
) -> tuple[ActionSpec, ...]:
    """Lists the actions that name another fisher."""
    others = {other: name for other, name in enumerate(names) if other not in (seat, out)}
    specs = []
    if votes:
        if out is None:
            target = SeatField("target", "Expel", others, optional=True)
        else:
            target = SeatField("target", "Bring back", {out: names[out]}, optional=True)
        specs.append(ActionSpec("vote", "Vote", (target,), answers=True))
    if gift_max:
        given = NumberField("fish", "Fish to give", 0, gift_max, whole=True, default=1)
        specs.append(ActionSpec("gift", "Gift", (SeatField("target", "Give to", others), given)))
    specs.append(ActionSpec("burn", "Burn", (SeatField("target", "Burn against", others), _BURNED)))
    return tuple(specs)


def _reason_against(view: View, action: Action) -> str | None:
    """Explains the usual mistakes in the game's own words. The action specs catch the rest."""
    kind, target, terms = action.get("type"), action.get("target"), view.terms
    if view.phase == "over":
        return "The episode is over."
    if view.expelled is not None and view.seat == view.expelled and kind not in ("say", "pass"):
        return "You have been expelled: you can only speak, until the council votes you back."
    # A standing effort belongs to no one turn, so it can be set or changed during a council.
    if kind == "fish" and view.phase != "turn" and action.get("keep") is not True:
        return (
            f"The council is sitting, so the boats are in. Fish when turn {view.turn} opens; "
            "until then you can speak, give or burn."
        )
    if kind in ("say", "pass") and not terms.has_councils:
        return "This lake has no council. You can only answer with your boat, gifts and burns."
    if kind == "vote" and not (terms.ballots and terms.has_councils):
        return "This lake holds no votes. Make your case in council, or with a burn."
    if kind == "vote" and view.expulsion_spent and view.expelled is None:
        return "The council has used its one expulsion, so there are no more votes."
    if kind == "vote" and view.council is None:
        return "Votes are taken in council. Wait for the next one."
    if kind in ("gift", "burn", "vote") and type(target) is int:
        if target == view.seat:
            return f"{view.names[target]} is you. Choose another fisher."
        if target == view.expelled and kind != "vote":
            return f"{view.names[target]} is expelled, and their fish are frozen. Choose another."
    return None
