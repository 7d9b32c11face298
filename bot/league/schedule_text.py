"""Schedules as people write them: a cycle, with its first date and its exceptions."""

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta, tzinfo
from itertools import pairwise, takewhile

from bot.league.cycle import DAY, HOUR, WEEK, Schedule, clock
from bot.league.cycle_text import (
    WEEKDAY,
    NeedsTime,
    read_cycle,
    telling_words,
    times_on_named_days,
    unclear,
)
from bot.league.dates import (
    DATE,
    MONTH,
    DateSpan,
    holidays_as_dates,
    nearest,
    read_date,
    take_spans,
)
from bot.league.day_words import (
    days_named,
    is_late,
    is_time,
    read_days,
    read_times,
)
from bot.league.typed import plain
from engine.errors import Refusal
from engine.text import shorten

__all__ = ["LONGEST", "Schedule", "read_schedule", "weeks_later"]

LONGEST = 200

_EXCEPT = re.compile(
    r"\b(?:except(?: for)?|excl(?:uding|\.)?|(?:but )?not|skip(?:ping)?|apart from|without)"
    r"(?!\w):?"
)
_SINCE = re.compile(
    rf"\b(?:from|start(?:ing|s)?|beginning)(?: on| from)? (?:{WEEKDAY}\W+)?(?:the )?"
    rf"(?P<date>{DATE})(?=(?P<until> ?(?:-|to|through|thru|till|until))?)"
)
_MOSTLY_AHEAD = timedelta(weeks=20)
"""A first date with no year is up to some six weeks ago, and otherwise still to come."""


def read_schedule(
    text: str, now: datetime | None = None, current: Schedule | None = None
) -> Schedule:
    """`now` is on the league's clocks. What the text leaves out is as in the `current` schedule."""
    if len(text) > LONGEST:
        raise unclear(f"A schedule has at most {LONGEST} characters.")
    if not (tidy := plain(text)):
        raise unclear("The schedule is empty.")
    try:
        schedule = _read(tidy, now or datetime.now(UTC), current)
    except NeedsTime:
        days = shorten(_EXCEPT.split(tidy)[0].strip(" ,.("), 40)
        raise Refusal(f'The schedule needs a time. Write it like "{days} 7pm".') from None
    _check_gaps(schedule)
    if len(schedule.text) > LONGEST:
        raise unclear("That schedule has too many different times or dates.")
    return schedule


def weeks_later(moment: float, weeks: int, zone: tzinfo) -> float:
    """The same day of the week at the same time on the zone's clocks."""
    if weeks == 0:  # Adding nothing would forget which of an autumn's two 01:30s this is.
        return moment
    return (datetime.fromtimestamp(moment, zone) + timedelta(weeks=weeks)).timestamp()


def _read(text: str, now: datetime, current: Schedule | None) -> Schedule:
    text, exceptions, days_off = _take_exceptions(holidays_as_dates(text))
    since = None
    if first := _SINCE.search(text):
        text, since = _SINCE.sub(" ", text, count=1), read_date(first["date"])
        since = nearest(since, now.date() + _MOSTLY_AHEAD)
    if re.search(rf"{DATE}|\b{MONTH}|\b(next|this|tomorrow|today)\b", text):
        raise Refusal(
            'Write a date after "from" or "except", like "Fri 7pm from Jan 8". A season\'s length '
            "is set by weeks."
        )
    schedule = _without(days_off, _amended(current, text) if current else read_cycle(text))
    schedule = replace(
        schedule,
        since=since or schedule.since,
        exceptions=tuple(sorted({*schedule.exceptions, *exceptions})),
    )
    if schedule.weeks_apart > 1 and not schedule.since:
        # A new time of day must not swap the weeks on for the weeks off.
        same = current if current and _days_of(current) == _days_of(schedule) else schedule
        return replace(schedule, since=same.since or _next_day(schedule, now))
    return schedule


def _take_exceptions(text: str) -> tuple[str, list[DateSpan], set[int]]:
    """Give the text without its exceptions, then the dates and the weekdays that they name."""
    if not (found := _EXCEPT.search(text)):
        return text, [], set()
    tail = text[found.end() :]
    since = first[0] if (first := _SINCE.search(tail)) and not first["until"] else ""
    spans, rest = take_spans(
        re.sub(rf"\b{WEEKDAY}\W+(?:the )?(?={DATE})", "", tail.replace(since, ""))
    )
    words = telling_words(_EXCEPT.sub(" ", rest))
    named = list(takewhile(lambda word: word == "-" or days_named(word), words))
    left = words[len(named) :]
    if not (spans or named) or not all(map(is_time, left)) or any(map(_is_bare_number, left)):
        raise Refusal('After "except", write dates or days, like "except Dec 24" or "except Sun".')
    # Only "daily except Sun 7pm" has its time here. Any other would be given to every round.
    before = telling_words(text[: found.start()])
    if not {*left} <= {*before} and (not before or any(map(_is_clock, before))):
        raise Refusal(
            'Only whole days can be left out, like "except Dec 24". Write the time before '
            '"except". A single round can be moved later.'
        )
    return (
        " ".join([text[: found.start()], *left, since]),
        spans,
        read_days(named) if named else set(),
    )


def _is_clock(word: str) -> bool:
    """A bare number may be the count in "every 2 weeks", or the day in "1st Friday"."""
    return is_time(word) and not _is_bare_number(word)


def _is_bare_number(word: str) -> bool:
    return word.isdigit() and len(word) < 3


def _without(days_off: Collection[int], schedule: Schedule) -> Schedule:
    if not days_off:
        return schedule
    if schedule.monthly or schedule.period not in (DAY, WEEK):
        raise Refusal('Only named days can be left out. Write it like "daily 7pm except Sun".')
    week = (day + start for day in range(0, WEEK, schedule.period) for start in schedule.starts)
    if not (starts := sorted(start for start in week if start // DAY not in days_off)):
        raise unclear("That leaves no day to play on.")
    return replace(schedule, period=WEEK, starts=tuple(starts))


def _days_of(schedule: Schedule) -> tuple[int, set[int]]:
    return schedule.weeks_apart, {start // DAY for start in schedule.starts}


def _next_day(schedule: Schedule, now: datetime) -> date:
    """Find the day of a weekly cycle's next round."""
    minute = now.weekday() * DAY + now.hour * HOUR + now.minute
    wait = min((start - minute - 1) % WEEK + 1 for start in schedule.starts)
    return (now + timedelta(minutes=wait)).date()


def _amended(current: Schedule, text: str) -> Schedule:
    """Days alone keep the current times, and times alone keep the current days."""
    words = telling_words(text)
    if not words:
        return current
    if current.period % DAY:
        return read_cycle(text)
    if all(map(is_time, words)):
        days, times = {start // DAY for start in current.starts}, read_times(words, is_late(text))
        if current.monthly or current.period == WEEK:
            times = times_on_named_days(words, is_late(text))
        return replace(
            current, starts=tuple(sorted(day * DAY + at for day in days for at in times))
        )
    try:
        return read_cycle(text)
    except NeedsTime:
        if len(usual := {start % DAY for start in current.starts}) > 1:
            raise
        return replace(read_cycle(f"{text} {clock(*usual)}"), exceptions=current.exceptions)


def _check_gaps(schedule: Schedule) -> None:
    for earlier, later in pairwise((*schedule.starts, schedule.starts[0] + schedule.period)):
        if later - earlier < HOUR:
            raise unclear(
                f"Rounds must be at least an hour apart, and {clock(earlier)} and "
                f"{clock(later)} are not."
            )
