"""What a house script says. Every role draws on the same lines, for the same public reasons."""

import tomllib
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files

from souls.scripts.werewolf.claims import claim_of, news_of
from souls.scripts.werewolf.outlook import Outlook
from souls.scripts.werewolf.suspicion import holder_of

Point = tuple[str, int | None]
"""An occasion in lines.toml, and the seat that it is about."""


def speech(outlook: Outlook) -> str:
    """A line for each point that there is room for, and none that the table has heard."""
    view, said = outlook.view, ""
    lots = outlook.chance.generator("lines", view.village.day)
    heard = " ".join(each.text for each in view.village.speeches)
    for occasion, seat in _points(outlook):
        name = "" if seat is None else view.names[seat]
        wordings = [wording.format(name=name) for wording in lines()[occasion]]
        fitting = [line for line in wordings if len(said + line) <= view.speech_chars]
        if choices := [line for line in fitting if line not in heard + said] or fitting:
            said += f"{lots.choice(choices)} "
    return said.strip()


@cache
def lines() -> dict[str, list[str]]:
    return tomllib.loads(files(__package__).joinpath("lines.toml").read_text("utf-8"))


def _points(outlook: Outlook) -> Iterator[Point]:
    talk, claim, day = outlook.talk, claim_of(outlook), outlook.view.village.day
    if claim and outlook.seat not in talk.claims:
        yield f"{'counter' if talk.claiming(claim) else 'claim'}_{claim}", None
    elif talk.accusers(outlook.seat):
        yield "defend", None
    elif outlook.chance.fraction("muse", day) < 0.35:
        yield _dawn(outlook)
    if claim == "seer":
        news = news_of(outlook)
        for seat in sorted(news, key=news.__getitem__, reverse=True):
            yield "found_wolf" if news[seat] else "found_clear", seat
        outlook = _bound_by(outlook, talk.reports.get(outlook.seat, {}) | news)
    elif ally := _ally(outlook):
        yield ally
    suspect = outlook.prime_suspect()
    yield _grounds(outlook, suspect), suspect


def _bound_by(outlook: Outlook, reports: dict[int, bool]) -> Outlook:
    """As sure as its reports are, true or not, so that the rest of a speech agrees with them."""
    odds = {seat: float(reports.get(seat, min(p, 0.99))) for seat, p in outlook.suspicion.items()}
    return replace(outlook, suspicion=odds)


def _dawn(outlook: Outlook) -> Point:
    village = outlook.view.village
    victims = [d.seat for d in village.deaths if (d.day, d.cause) == (village.day, "attacked")]
    return ("mourn", victims[0]) if victims else ("spared", None)


def _ally(outlook: Outlook) -> Point | None:
    trusted = [s for s in reversed(outlook.by_suspicion()) if outlook.suspicion[s] < 0.25]
    suspect = outlook.prime_suspect()
    if suspect != outlook.by_suspicion()[0] and outlook.talk.reports:
        return None  # It could not back the seer and spare the seer's wolf in one breath.
    trusted = [seat for seat in trusted if seat != suspect]
    if seers := [seat for seat in trusted if seat in outlook.talk.claiming("seer")]:
        return "believe", seers[0]
    vouches = trusted and outlook.chance.fraction("vouch", outlook.view.village.day) < 0.4
    return ("vouch", trusted[0]) if vouches else None


def _grounds(outlook: Outlook, suspect: int) -> str:
    """The best reason against a seat that anybody at the table could give."""
    view, talk, village = outlook.view, outlook.talk, outlook.view.village
    claimed = talk.claims.get(suspect)
    is_contested = claimed and (len(talk.claiming(claimed)) > 1 or claimed == claim_of(outlook))
    innocents = {death.seat for death in village.deaths if death.role != "werewolf"}
    their_votes = {vote.target for votes in village.votes for vote in votes if vote.seat == suspect}
    their_words = [each.text for each in village.speeches if each.seat == suspect]
    seers = [seer for seer, found in talk.reports.items() if found.get(suspect)]
    grounds = {
        "disputed": claimed and (is_contested or holder_of(view, claimed) is not None),
        "reported": seers and outlook.seat not in seers and outlook.suspicion[suspect] > 0.5,
        "certain": outlook.suspicion[suspect] == 1 and claim_of(outlook) == "seer",
        "accuser": suspect in talk.accusers(outlook.seat),
        "record": their_votes & innocents,
        "silent": their_words and not their_words[-1],
        "echo": talk.accusers(suspect),
    }
    return next((ground for ground, holds in grounds.items() if holds), "hunch")
