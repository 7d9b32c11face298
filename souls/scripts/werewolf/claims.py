"""When a house script claims a role, and what it says that it found."""

from engine.werewolf.state import Role
from souls.scripts.werewolf.outlook import Outlook
from souls.scripts.werewolf.suspicion import holder_of

_UNPROVOKED = 0.3
"""The share of its nerve with which a wolf claims to be the seer before anybody has."""


def claim_of(outlook: Outlook) -> Role | None:
    """The role that it claims today. A claim once made is kept."""
    view, talk = outlook.view, outlook.talk
    if outlook.seat in talk.claims:
        return talk.claims[outlook.seat]
    pressed = len(talk.accusers(outlook.seat)) >= 2 or _reported(outlook, outlook.seat)
    if view.role == "seer":
        has_wolf = any(role == "werewolf" for _, role in view.findings)
        is_time = view.village.day > 1 or outlook.dares("claim", _UNPROVOKED)
        return "seer" if has_wolf or pressed or is_time or talk.claiming("seer") else None
    if view.role == "doctor":
        return "doctor" if pressed or talk.claiming("doctor") else None
    if view.role != "werewolf":
        return None
    exposed = any(_reported(outlook, wolf) for wolf in view.wolves)
    if _is_free(outlook, "seer") and outlook.dares("claim", 1 if exposed else _UNPROVOKED):
        return "seer"
    return "doctor" if pressed and _is_free(outlook, "doctor") and outlook.dares("bluff") else None


def news_of(outlook: Outlook) -> dict[int, bool]:
    """Findings that it has not yet told, true or made up: by seat, whether that is a wolf."""
    view, told = outlook.view, outlook.talk.reports.get(outlook.seat, {})
    if view.role == "seer":
        # The exact role would show the wolves the doctor.
        return {seat: role == "werewolf" for seat, role in view.findings if seat not in told}
    untold = [seat for seat in outlook.by_suspicion() if seat not in told]
    rivals = outlook.talk.claiming("seer")
    marks = sorted(
        (seat for seat in untold if seat not in view.wolves), key=lambda seat: seat not in rivals
    )
    # A story with more wolves in it than are left would give itself away.
    at_large = len(view.wolves) - sum(told.get(seat, False) for seat in view.village.living)
    accuses = at_large > 0 and (len(rivals) > 0 or outlook.chance.fraction("story") < 0.7)
    news = dict.fromkeys(marks[:accuses], True)
    news |= {seat: False for seat in reversed(untold) if seat not in news}
    return dict(list(news.items())[: max(view.village.day - len(told), 0)])


def _reported(outlook: Outlook, seat: int) -> bool:
    return any(reports.get(seat) for reports in outlook.talk.reports.values())


def _is_free(outlook: Outlook, role: Role) -> bool:
    """Whether a wolf could claim it, without contradicting a grave or its mate."""
    taken = set(outlook.talk.claiming(role)) & set(outlook.view.wolves)
    return holder_of(outlook.view, role) is None and not taken
