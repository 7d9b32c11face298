"""What an invitation can truthfully say: how long a table will take, and who will be at it."""

from functools import partial
from math import log
from statistics import fmean

from bot.host.clock import DAY, MINUTE
from bot.host.lobby import Lobby
from bot.host.paces import PACES, VEILED_SECONDS
from bot.host.timing import DWELL_BEATS
from bot.services import Services, privacy
from engine import Variant
from engine.text import counted

USUAL_MOVE_SECONDS = 8
USUAL_SPEECH_SECONDS = 30
USUAL_MODEL_SECONDS = 6
SLOWEST_OF_MANY = 0.3
"""A step waits for its slowest person, who is slower by this share of the log of their number."""
REPLIES_MADE = 0.2
"""This share of the replies that the rules would allow are made."""


def seconds_to_play(
    variant: Variant, seats: int, pace: str, beat: float, *, people: int, models: bool
) -> float:
    """Estimate a live table's length, from public dials and the number of people at it."""
    forecast, limits = variant.unnamed_game(seats).forecast(), PACES[pace]
    slowest, thinking = 1 + SLOWEST_OF_MANY * log(people), USUAL_MODEL_SECONDS * models
    move = max(min(USUAL_MOVE_SECONDS * slowest, limits.move_seconds), thinking) + beat
    writing = min(USUAL_SPEECH_SECONDS * slowest, limits.speech_seconds)
    floor = max(fmean(DWELL_BEATS) * beat, thinking + beat)
    # One person writes while the others speak. Among several, the house pauses as they do.
    pauses = writing / 2 if people == 1 else writing * (0.6 + (seats - people) / 4)
    rounds = forecast.speeches - forecast.replies * (1 - REPLIES_MADE)
    return (
        forecast.moves * move
        + max(forecast.waits - forecast.veiled, 0) * floor
        + forecast.veiled * (VEILED_SECONDS + beat)
        + rounds * (pauses + seats * floor)
    )


def length(
    services: Services, variant: Variant, seats: int, pace: str, *, people: range, models: bool
) -> str:
    """Word how long a table takes, for any of those numbers of people."""
    if (limits := PACES[pace]).by_post:
        forecast = variant.unnamed_game(seats).forecast()
        longest = (forecast.moves + forecast.waits) * limits.move_seconds
        longest += forecast.speeches * limits.speech_seconds
        return f"up to {counted(max(round(longest / DAY), 1), 'day')}"
    estimate = partial(seconds_to_play, variant, seats, pace, services.host.beat, models=models)
    minutes = [_round_minutes(estimate(people=count) / MINUTE) for count in people]
    least, most = min(minutes), max(minutes)
    return f"about {least} minutes" if least == most else f"{least}–{most} minutes"


def _round_minutes(minutes: float) -> int:
    return max(round(minutes), 2) if minutes < 15 else 5 * round(minutes / 5)


async def house_has_models(services: Services, guild: str, variant: Variant) -> bool:
    """Say whether an empty seat would go to a model now: there is a key, leave and money."""
    casting = services.casting
    if casting.client is None:
        return False
    budget = await casting.spending_caps.remaining()
    return casting.house_can_afford_a_model(budget, guild, variant)


async def length_of_round(services: Services, guild: str, variant: Variant, pace: str) -> str:
    """Word how long a league's lake takes, as a range that gives no seat away."""
    seats, models = variant.dials.seats, await house_has_models(services, guild, variant)
    return length(services, variant, seats, pace, people=range(1, seats + 1), models=models)


async def describe(services: Services, lobby: Lobby) -> tuple[str, str]:
    """Give a lobby's length and a sentence on its company.

    Where names last, neither depends on what kind of player has taken a seat.
    """
    setup, seated = lobby.setup, lobby.occupants
    has_gaps = len(seated) < setup.seats
    house = await house_has_models(services, setup.guild, setup.variant)
    if setup.has_lasting_names:
        people, models = len(seated), house and has_gaps
    else:
        people = sum(each.is_person for each in seated)
        models = (house and has_gaps) or any(each.uses_model for each in seated)
    company = "Everybody plays under a false name."
    if has_gaps:
        company += f" Empty seats go to {house_players(house)}."
    if setup.seats != (usual := setup.variant.dials.seats):
        company += f" Standings count only tables of {usual}, so this game is unrated."
    company = f"{company} {privacy.notice(services, setup)}".strip()
    may_come = range(max(people, 1), max(people + setup.seats - len(seated), 1) + 1)
    takes = length(services, setup.variant, setup.seats, setup.pace, people=may_come, models=models)
    return takes, company


def house_players(has_models: bool) -> str:
    return "language models" if has_models else "scripted bots"
