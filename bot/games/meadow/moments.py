"""A finished meadow from one seat."""

from bot.games.moments import Moment, Stock, facts, of_the_others
from bot.games.plain_replay import Line
from bot.games.replay_fields import listed, names_of
from engine.events import Json
from engine.meadow.measures import collapse_turn_of
from engine.text import figure


def moments_of(replay: Json, report: Json, seat: int) -> list[Moment]:
    names, terms, collapse = names_of(replay), replay["game"], collapse_turn_of(replay)
    moments: list[Moment] = []
    heard: list[Line] = []
    for turn in replay["turns"]:
        left, limit = turn["stock_after_harvest"], terms["collapse_threshold"]
        did = [f"Demanded {turn['demands'][seat]}, and harvested {figure(turn['harvests'][seat])}."]
        sanctions = turn["sanctions"]
        did += [f"Sanctioned {names[each['to']]}." for each in sanctions if each["frm"] == seat]
        against = [each["frm"] for each in sanctions if each["to"] == seat]
        turning = [f"{listed(against, names)} sanctioned it."] if against else []
        if turn["t"] == collapse:
            turning.append("The meadow collapsed.")
        demands = ((names[at], str(own)) for at, own in enumerate(turn["demands"]) if at != seat)
        stock = (
            f"The harvest left {figure(left)} of {figure(turn['stock_before'])}. "
            f"The meadow collapses below {figure(limit)}."
        )
        moments.append(
            Moment(
                turn["t"],
                "round",
                f"Round {turn['t']}",
                heard,
                [Line(each["text"]) for each in turn["messages"] if each["slot"] == seat],
                [*did, f"Ended with a score of {figure(turn['scores'][seat])}."],
                facts(stock, of_the_others("demanded", demands)),
                turning,
                Stock(left, terms["stock_capacity"], limit),
            )
        )
        others = (each for each in turn["messages"] if each["slot"] != seat)
        heard = [Line(each["text"], names[each["slot"]]) for each in others]
    return moments
