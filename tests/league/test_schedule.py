import random
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest

from bot.league.moment_text import read_moment
from bot.league.schedule_text import read_schedule, weeks_later
from bot.league.zones import read_zone
from engine.errors import Refusal

NEW_YORK = ZoneInfo("America/New_York")
NOW = datetime(2026, 12, 2, 12, tzinfo=NEW_YORK)
"""A Wednesday."""
WORDINGS = {
    "daily 19:00": [
        *("every day at 7 p.m.", "  DAILY\t7 PM. ", "ｄａｉｌｙ　１９：００", "7pm everyday"),
        *("daily 1900", "daily 19", "Mon-Sun 19h00", "nightly at 7pm", "every 24h at 19:00"),
        *("`daily 19 : 00`", "daily @ 7\u202fPM", "\ufeffdaily\u200b 19:00:00", "daily 19:00pm"),
    ],
    "daily 19:30": ["every day at 7:30 p.m.", "each evening at 7.30pm", "daily 19h30"],
    "daily 00:00": ["daily midnight", "daily 12am", "daily 0:00", "every night at 12 midnight"],
    "daily 09:00, 21:00": ["daily 9am, 9pm", "daily 21:00 & 9:00", "daily 9am, 9pm, 21:00"],
    "Mon, Thu 19:00": [
        *("Mon, Thu 7pm", "thurs/mon 7pm", "Mon. & Thu.: 7pm", "7pm on Monday’s and Thursday’s"),
        *("Mon 7pm, Thu 7pm", "weekly on Mo, Th at 19h", "every week Mon+Thu - 7pm"),
    ],
    "weekdays 18:30": ["weekdays 18.30.", "every weekday 6:30pm", "week days 1830"],
    "weekdays 20:00": [
        *("mon-fri 20h", "Mon — Fri 8pm", "Monday through Friday 8pm", "mon--fri 8pm"),
        *("Mon-Fri daily 8pm", "weeknights 8pm", "from Mon to Fri at 8pm"),
    ],
    "weekends 12:00": ["weekends noon", "Sat-Sun 12pm", "every weekend at 12 noon"],
    "Mon, Tue, Wed, Thu, Sun 21:00": ["sun-thu 9pm", "Sun–Thu 9pm"],
    "Mon, Wed, Fri 19:00": ["Mon-Wed-Fri 7pm"],
    "Tue, Sat 19:00": ["Tuesdays and Saturdays at 19:00"],
    "Mon 19:00; Thu 20:00": ["Mon 7pm, Thu 8pm", "7pm Mon and 8pm Thu", "Mon 7pm\r\nThu 8pm"],
    "Sun 07:30": ["sun 7:30am", "Sunday mornings 07:30", "sun 7h30"],
    "every 6h": ["Every 6 hours", "every six hrs", "every6h", "every 6h from noon"],
    "every 6h from 01:00": ["every 6h starting at 7pm"],
    "every 1h": ["hourly", "every hour", "every 60 min"],
    "every 90 minutes": ["every 1.5h", "every 1,5 hours"],
    "every 2 days 19:00": ["every other day at 7pm", "7pm every 48h", "every second day 7pm"],
    "1st Fri of the month 19:00": [
        *("first friday 7pm", "First Friday of every month at 7pm", "1st Fri. 19:00"),
        *("monthly on the first Friday, 7 p.m.", "7pm on the first Friday of each month"),
        *("first Fridays 7pm", "once a month, first friday night 7pm", "every first friday 7pm"),
    ],
    "3rd Tue of the month 19:00": ["every 3rd Tuesday 7pm", "third tues 7pm"],
    "2nd Tue of the month 19:00": ["second Tuesday 7pm", "every 2nd Tuesday of the month 7pm"],
    "2nd Wed, 4th Wed of the month 20:00": [
        *("2nd & 4th Wednesday 8pm", "every second and fourth wed 8pm", "4th/2nd Weds 20h")
    ],
    "1st Fri, last Sun of the month 19:00": ["first Friday and last Sunday 7pm"],
    "1st, 15th, last day of the month 12:00": ["monthly on the 1st, 15th and last day at noon"],
    "every other Fri 19:00 from Dec 4 2026": [
        *("every other Friday 7pm", "every 2 weeks on Fri 7pm", "fortnightly Friday 7pm"),
        *("Fridays 7pm, biweekly", "alternate Fridays at 7pm", "every other week on Friday 7pm"),
        *("every two Fridays 7pm", "every second week Fri 7pm", "every 14 days on Friday 7pm"),
    ],
    "every other Wed 09:00 from Dec 9 2026": ["every other wed 9am"],
    "every other Wed 19:00 from Dec 2 2026": ["every other wed 7pm"],
    "every 3 weeks on Sat 19:00 from Jan 9 2027": [
        *(
            "every third week on Saturday 7pm starting Sat, Jan 9th",
            "every 3 weeks Sat 7pm from 9.1.",
        ),
    ],
    "Thu 19:00, except Dec 24": [
        *(
            "Thursdays 7pm except Dec 24",
            "Thu 7pm (except 24th of December)",
            "thu 7pm not on 24/12",
        ),
        *("Thu 7pm, but not Christmas Eve", "Thu except Dec. 24 at 7pm", "Thu 7pm; skip 12/24."),
        *(
            "Thu 7pm excluding Thursday, December 24th",
            "Thu 7pm except: 24.12.",
            "Thu 7pm except 24dec",
        ),
    ],
    "Thu 19:00, except Dec 24, Dec 31": [
        *(
            "Thu 7pm except Dec 24 and 31",
            "Thu 7pm except 24th & 31st Dec",
            "Thu 7pm except Dec 31, 24",
        ),
        *("Thu 7pm except Xmas Eve and New Year’s Eve", "Thu 7pm except Dec 24 except Dec 31"),
        "Thu 7pm except 24 Dec, 31 Dec",
    ],
    "Thu 19:00, except Dec 24 to Dec 31": ["Thu 7pm except Dec 24–31", "Thu 7pm except 24-31 Dec"],
    "Thu 19:00, except Dec 20 to Jan 3": ["Thu 7pm except from 20 Dec until 3 Jan"],
    "Thu 19:00, except Jul 1 to Aug 31": ["Thu 7pm except July-August"],
    "Thu 19:00, except Dec 24 2026": [
        "Thu 7pm except 2026-12-24",
        "Thu 7pm except Dec 24,2026",
        "Thu 7pm except Dec 24, 2026",
    ],
    "Thu 19:00 from Jan 7 2027, except Feb 4": ["Thu 7pm except Feb 4, starting Jan 7"],
    "Mon, Tue, Wed, Thu, Fri, Sat 19:00": ["daily except Sun 7pm", "daily 7pm except on Sundays"],
}


def at(text, zone=NEW_YORK):
    return datetime.fromisoformat(text).replace(tzinfo=zone).timestamp()


def rounds(text, after, until, zone=NEW_YORK):
    times = read_schedule(text, NOW).times(zone, at(after, zone), at(until, zone))
    return [datetime.fromtimestamp(time, zone).strftime("%a %H:%M %Z") for time in times]


@pytest.mark.parametrize("canonical", WORDINGS)
def test_every_wording_reads_as_the_canonical_one(canonical):
    for typed in (canonical, *WORDINGS[canonical]):
        assert read_schedule(typed, NOW).text == canonical, typed


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" \u200b", "empty"),
        ("daily 19:00" + " " * 200, "at most 200"),
        ("Mon 7", "Write 7am, 7pm or 19:00"),
        ("Mon 7:30", "Write 7:30am, 7:30pm or 19:30"),
        ("Friday nights at 10:30", "am or pm"),
        ("weekly", "days and a time"),
        ("Mon, Thu", "needs a time"),
        ("19:00", "needs its days"),
        ("every 2 days", '"every 2 days 7pm"'),
        ("first friday", '"first friday 7pm"'),
        ("every other Friday except Dec 24", '"every other friday 7pm"'),
        *(
            (typed, "which day of the month")
            for typed in ("monthly 7pm", "once a month on Fri 7pm")
        ),
        ("every second Friday 7pm", "two things"),
        ("fortnightly 7pm", "needs its days"),
        ("every other month 7pm", "the days"),
        ("twice a month", "the days"),
        ("second to last Friday 7pm", "the days"),
        ("every other Friday 7pm starting next week", "from Jan 8"),
        ("6th Friday 7pm", "No month has a 6th Fri"),
        ("1st Fri 7pm, 3rd Tue 8pm", "one time for all"),
        ("first Friday midnight", '"Sat 00:00"'),
        ("frist Friday 7pm", "Did you mean first?"),
        ("Fri 7pm except 1/2", "Jan 2 or Feb 1"),
        ("Fri 7pm except Feb 30", "not a date"),
        ("Fri 7pm except Dec 31-24", "ends before it begins"),
        *(
            (f"Fri 7pm except {what}", "dates or days")
            for what in ("holidays", "the 24th", "24", "")
        ),
        ("Fri 7pm except Fri", "no day to play"),
        *(
            (f"daily 7pm except {what}", "Only whole days")
            for what in ("Sun 3pm", "Dec 24 at 8pm", "Dec 2026", "2026-12-24 00:00")
        ),
        ("except Dec 24", "days and a time"),
        ("Fri 7pm until March", "set by weeks"),
        *((f"daily {time}", "not a time of day") for time in ("24:00", "19:60", "13am", "0pm")),
        ("25:00", "not a time of day"),
        ("daily 19,00", "in full"),
        ("daily 7-9pm", "not a span"),
        ("Mon 7pm - Fri 7pm", "not a span"),
        ("Fri midnight", '"Sat 00:00"'),
        ("Friday night 1am", '"Sat 01:00"'),
        ("every 5 minutes", "an hour apart"),
        ("every 0h", "an hour apart"),
        ("daily 19:00, 19:30", "19:00 and 19:30"),
        ("Sun 23:30, Mon 00:15", "23:30 and 00:15"),
        ("every 10 days 7pm", "whole weeks"),
        ("every " + "9" * 150 + " days 7pm", "whole weeks"),
        ("weekends every 6h", "not both"),
        ("every 5h from 19:00", "same times each day"),
        ("daily 7pm EST", 'Leave "EST" out'),
        ("Wendsday 7pm", "Did you mean Wednesday?"),
        (" ".join(f"mon {h}h" for h in range(20)) + " tue 1h 3h 5h 7h 9h 11h 13h 15h 17h", "many"),
    ],
)
def test_an_unclear_schedule_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal) as refusal:
        read_schedule(typed)
    assert cause in str(refusal.value) and "write" in str(refusal.value).lower()


def test_any_jumble_is_refused_or_reads_back_with_rounds_an_hour_apart():
    lots, read = random.Random(1), 0
    words = (
        "every|2|7|6h|90 min|days|daily|mon|Fri|weekends|-|,|7pm|19:30|noon|midnight|night|٣|²|."
        "|first|3rd|last|other|month|except|Dec|24|from|2/30|2027|0th|weeks"
    )
    for _ in range(6000):
        typed = lots.choice((" ", "")).join(lots.choices(words.split("|"), k=lots.randint(1, 5)))
        try:
            schedule = read_schedule(typed)
        except Refusal:
            continue
        read += 1
        assert read_schedule(schedule.text) == schedule, typed
        times = schedule.times(UTC, at("2026-01-01"), at("2026-01-16"))
        assert all(later - earlier >= 3600 for earlier, later in pairwise(times)), typed
    assert read > 50


def test_rounds_fall_on_the_named_days_after_the_start_and_up_to_the_end():
    assert rounds("Sun-Mon 7pm", "2026-06-07 19:00", "2026-06-15 19:00") == [
        *("Mon 19:00 EDT", "Sun 19:00 EDT", "Mon 19:00 EDT")
    ]


def test_a_time_that_autumn_repeats_happens_once():
    assert rounds("daily 01:30", "2026-11-01", "2026-11-03") == ["Sun 01:30 EDT", "Mon 01:30 EST"]
    second_one_o_clock = at("2026-11-01 01:00") + 3600
    assert read_schedule("daily 01:30").times(NEW_YORK, second_one_o_clock, at("2026-11-02")) == []


@pytest.mark.parametrize("text", ["daily 02:30", "daily 02:30, 03:30"])
def test_a_time_that_spring_skips_moves_on_and_is_not_doubled(text):
    assert rounds(text, "2026-03-08 03:10", "2026-03-09") == ["Sun 03:30 EDT"]


def test_hours_that_divide_a_day_keep_to_the_local_clock():
    assert rounds("every 6h", "2026-03-07 19:00", "2026-03-08 19:00") == [
        *("Sun 00:00 EST", "Sun 06:00 EDT", "Sun 12:00 EDT", "Sun 18:00 EDT")
    ]


@pytest.mark.parametrize(
    "name", ["New York", "London", "Lord Howe", "Santiago", "Nuuk", "Kiritimati", "UTC-09:30"]
)
def test_a_year_has_each_round_once_however_it_is_cut_up(name):
    zone, lots = read_zone(name), random.Random(name)
    start, end = at("2026-01-01 12:00", zone), at("2027-01-01 12:00", zone)
    for text in ("daily 00:00", "daily 01:30", "daily 02:15", "daily 23:30"):
        assert len(read_schedule(text).times(zone, start, end)) == 365
    for text in ("every 5h", "every 3 days 02:30", "Sat, Sun 00:30"):
        schedule = read_schedule(text)
        whole = schedule.times(zone, start, end)
        cuts = sorted([start, end, *lots.sample(whole, 9), *(lots.uniform(start, end),) * 2])
        assert [time for cut in pairwise(cuts) for time in schedule.times(zone, *cut)] == whole


def test_every_two_days_keeps_its_step_over_the_end_of_a_month():
    times = read_schedule("every 2 days 19:00").times(NEW_YORK, at("2026-01-20"), at("2026-04-05"))
    walls = [datetime.fromtimestamp(time, NEW_YORK) for time in times]
    assert {later - earlier for earlier, later in pairwise(walls)} == {timedelta(days=2)}


def test_weeks_later_is_by_the_wall_clock():
    assert weeks_later(at("2026-03-01 19:00"), 2, NEW_YORK) == at("2026-03-15 19:00")
    assert weeks_later(at("2026-03-01 02:30"), 1, NEW_YORK) == at("2026-03-08 03:30")
    repeated = at("2026-11-01 01:30") + 3600
    assert weeks_later(repeated, 0, NEW_YORK) == repeated


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("first friday 7pm", "Dec 04, Jan 01, Feb 05"),
        ("every 3rd Tuesday 7pm", "Dec 15, Jan 19, Feb 16"),
        ("last Thursday 7pm", "Dec 31, Jan 28, Feb 25"),
        ("5th Friday and 30th 7pm", "Dec 30, Jan 29, Jan 30"),
        ("last day of the month 11pm", "Dec 31, Jan 31, Feb 28"),
        (
            "every other Friday 7pm except New Year's Day",
            "Dec 04, Dec 18, Jan 15, Jan 29, Feb 12, Feb 26",
        ),
        ("every other weekend 7pm from Feb 1", "Feb 06, Feb 07, Feb 20, Feb 21"),
        ("every 5 days 7pm from Feb 17", "Feb 17, Feb 22, Feb 27"),
        ("Thu 11pm except Dec 10 - Feb 18", "Dec 03, Feb 25"),
        ("first friday 7pm except Jan 1 2028, Feb 5 2027", "Dec 04, Jan 01"),
    ],
)
def test_rounds_fall_on_the_dates_that_a_calendar_gives(typed, days):
    times = read_schedule(typed, NOW).times(NEW_YORK, NOW.timestamp(), at("2027-03-01"))
    assert ", ".join(f"{datetime.fromtimestamp(time, NEW_YORK):%b %d}" for time in times) == days


@pytest.mark.parametrize(
    ("current", "typed", "amended"),
    [
        ("Mon, Thu 7am except Dec 24", "7pm", "Mon, Thu 19:00, except Dec 24"),
        ("Thu 7pm except Dec 24", "except Dec 31", "Thu 19:00, except Dec 24, Dec 31"),
        ("Thu 7pm except Dec 24", "Thu 8pm", "Thu 20:00"),
        ("Thu 7pm", "first friday", "1st Fri of the month 19:00"),
        ("Thu 7pm", "every other Friday", "every other Fri 19:00 from Dec 4 2026"),
        ("every other Fri 7am from Nov 27", "7pm", "every other Fri 19:00 from Nov 27 2026"),
        (
            "every other Fri 7am from Nov 27",
            "every other Fri 7pm",
            "every other Fri 19:00 from Nov 27 2026",
        ),
        ("weekdays 7pm", "not Fridays", "Mon, Tue, Wed, Thu 19:00"),
    ],
)
def test_an_edit_keeps_what_it_leaves_out(current, typed, amended):
    assert read_schedule(typed, NOW, read_schedule(current, NOW)).text == amended


PLANNED = datetime(2026, 12, 24, 19, tzinfo=NEW_YORK)
MOMENTS = {
    "2026-12-24 20:00": ["8pm", "at 8 P.M.", "20:00", "+1h", "an hour later", "Thursday 8pm"],
    "2026-12-23 19:00": ["Wed", "dec 23", "Wednesday the 23rd of December, 7pm", "1 day earlier"],
    "2026-12-27 12:00": ["Sunday noon", "27/12 12pm", "2026-12-27 12:00", "<t:1798390800:F>"],
    "2026-12-31 19:00": ["next Thursday", "New Year’s Eve", "a week later"],
    "2027-01-08 19:30": ["Jan 8 7:30pm", "7.30pm on 8 January", "Fri, Jan 8, 2027 at 19:30"],
    "2026-12-02 12:30": ["in 30 minutes", "in half an hour", "in 30m", "today 12:30"],
    "2026-12-03 21:00": ["tomorrow night at 9pm"],
    "2026-11-30 19:00": ["Nov 30"],
    "2026-12-18 19:00": ["the 18th", "Friday 18th", "18th at 7pm"],
    "2027-01-02 19:00": ["the 2nd"],
    "2026-12-02 13:30": ["in 1h30", "in 1 hour and 30 minutes", "in 1:30"],
    "2026-12-24 20:30": ["+1h30", "1h 30m later"],
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_new_time_keeps_the_day_or_time_that_it_leaves_out(moment):
    for typed in MOMENTS[moment]:
        assert read_moment(typed, NOW, PLANNED) == at(moment), typed


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "one day and time") for typed in ("", "Fri, Sat", "7pm 8pm")),
        ("tonight 10:30", "am or pm"),
        ("Fri Dec 24", "is a Thursday"),
        ("tomorow", "Did you mean tomorrow?"),
        ("8pm EST", 'Leave "EST" out'),
        ("Friday midnight", '"Sat 00:00"'),
        ("3/4", "Mar 4 or Apr 3"),
        ("the 32nd", "No month"),
        *((typed, "length of time") for typed in ("in 15", "+20")),
    ],
)
def test_an_unclear_time_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal) as refusal:
        read_moment(typed, NOW, PLANNED)
    assert cause in str(refusal.value)
