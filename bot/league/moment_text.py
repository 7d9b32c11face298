"""One moment as people write it: "8pm", "Friday", "Jan 8 7pm" or "in 30 minutes"."""

import re
from datetime import date, datetime, time, timedelta

from bot.league.cycle import DAY_NAMES, HOUR
from bot.league.dates import DATE, holidays_as_dates, nearest, read_date
from bot.league.day_words import (
    days_named,
    is_late,
    is_time,
    is_zone,
    read_times,
    respelled,
    words_in,
)
from bot.league.typed import plain
from engine.errors import Refusal, did_you_mean
from engine.text import quoted

_EXAMPLE = 'Write it like "8pm", "Friday 8pm", "Jan 8 7pm" or "in 30 minutes".'
_DAYS_FROM_TODAY = {"yesterday": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_FILLER = re.compile("at|on|the|in|of|this|next|-|(morning|afternoon|evening|night)")
_STAMP = re.compile(r"<t:([0-9]{1,10})(?::\w)?>")
_LENGTH = (
    r"(?P<count>[0-9]{1,4}(?:\.[0-9]+)?|an?|half an) ?(?P<unit>m|h|d|w)(?:in|inute|r|our|ay|eek)?s?"
)
_FROM_NOW = re.compile(f"in {_LENGTH}")
_FROM_PLANNED = re.compile(rf"(?=\+|.*(?:later|earlier)$)\+? ?{_LENGTH} ?(?P<way>later|earlier)?")
_HOURS_AND_MINUTES = re.compile(
    r"([0-9]{1,2}) ?(?:h|hrs?|hours?|:)(?: and)? ?([0-5]?[0-9])(?: ?(?:m|mins?|minutes?))?"
)
_IS_LENGTH = re.compile(r"^in [0-9]|^\+|(?:later|earlier)$")
_DAY_OF_MONTH = re.compile(r"\b([0-9]{1,2})(?:st|nd|rd|th)\b")
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


def read_moment(text: str, now: datetime, planned: datetime) -> float:
    """Read the new time of something that was planned, which keeps the day or time left out."""
    tidy = holidays_as_dates(plain(text))
    if stamp := _STAMP.fullmatch(tidy):
        return float(stamp[1])
    if is_length := _IS_LENGTH.search(tidy):
        tidy = _HOURS_AND_MINUTES.sub(lambda it: f"{int(it[1]) * HOUR + int(it[2])}m", tidy)
    if length := _FROM_NOW.fullmatch(tidy):
        return now.timestamp() + _length(length).total_seconds()
    if length := _FROM_PLANNED.fullmatch(tidy):
        return (planned + _length(length) * (-1 if length["way"] == "earlier" else 1)).timestamp()
    if is_length:
        raise Refusal(f"I cannot read {quoted(text)} as a length of time. {_EXAMPLE}")
    dates = {nearest(read_date(each), planned.date()) for each in re.findall(DATE, tidy)}
    rest = re.sub(DATE, " ", tidy)
    dates |= {_day_near(planned, int(each), now) for each in _DAY_OF_MONTH.findall(rest)}
    rest = respelled(_DAY_OF_MONTH.sub(" ", rest))
    words = [word for word in words_in(rest) if not _FILLER.fullmatch(word)]
    clocks, weekdays = [word for word in words if is_time(word)], set[int]()
    for word in (word for word in words if not is_time(word)):
        if word in _DAYS_FROM_TODAY:
            dates.add(now.date() + timedelta(days=_DAYS_FROM_TODAY[word]))
        elif len(days_named(word)) == 1:
            weekdays.update(days_named(word))
        elif is_zone(word) and clocks:
            raise Refusal(f"Leave {quoted(word.upper())} out, and write the league's own time.")
        else:
            hint = did_you_mean(word, [*DAY_NAMES, *_DAYS_FROM_TODAY])
            raise Refusal(f"I cannot read {quoted(word)} in a day or time.{hint} {_EXAMPLE}")
    if max(len(dates), len(weekdays), len(clocks)) != 1:
        raise Refusal(f"Give one day and time. {_EXAMPLE}")
    if clocks == ["midnight"]:
        raise Refusal('At midnight, the day is unclear. For Friday night, write "Sat 00:00".')
    at = time(*divmod(read_times(clocks, is_late(rest))[0], HOUR)) if clocks else planned.time()
    if weekdays and not dates:
        dates = {_weekday_near(planned, weekdays.copy().pop(), at, now, is_next="next" in rest)}
    day = dates.pop() if dates else planned.date()
    if weekdays - {day.weekday()}:
        raise Refusal(
            f"That date is a {DAY_NAMES[day.weekday()]}. Write the date or the day alone."
        )
    return datetime.combine(day, at, planned.tzinfo).timestamp()


def _length(match: re.Match[str]) -> timedelta:
    count = {"a": 1, "an": 1, "half an": 0.5}.get(match["count"]) or float(match["count"])
    return timedelta(**{_UNITS[match["unit"]]: count})


def _day_near(planned: datetime, number: int, now: datetime) -> date:
    """Find the nearest such day of a month that is not past."""
    around = max(planned, now).date()
    days = (around + timedelta(days=step) for step in range(-31, 63))
    if not (found := [day for day in days if day.day == number and day >= now.date()]):
        raise Refusal(f"No month has a day {number}. {_EXAMPLE}")
    return min(found, key=lambda day: abs(day - around))


def _weekday_near(
    planned: datetime, weekday: int, at: time, now: datetime, *, is_next: bool
) -> date:
    """Find the nearest such day that is still to come, or with "next" the first one after."""
    around = max(planned, now).date()
    days = (around + timedelta(days=step) for step in range(1 if is_next else -3, 8))
    return next(
        day
        for day in days
        if day.weekday() == weekday and datetime.combine(day, at, now.tzinfo) > now
    )
