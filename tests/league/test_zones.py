from datetime import datetime
from importlib.resources import files

import pytest

from bot.league.zones import read_zone, suggest_zones, zone_label
from engine.errors import Refusal

TYPED = {
    "America/New_York": ["new york", "NEW_YORK", "america / new york", "EST", "Eastern Time"],
    "America/Los_Angeles": ["PT", "pst", "Pacific Standard Time", "Los Angeles, USA"],
    "America/Chicago": ["CT", "Chicago (CST)"],
    "America/Sao_Paulo": ["São Paulo"],
    "Europe/Berlin": ["Europe/berlin", "CET", "ＣＥＳＴ", "Germany", "Berlin, Germany"],
    "Europe/London": ["london", " `London` ", "UK time", "\ufeffEurope\\London\r\n"],
    "Asia/Kolkata": ["india", "Mumbai"],
    "UTC": ["utc", "GMT", "UTC+0", "Etc/UTC", "Etc/GMT-0"],
    "UTC+02:00": ["UTC+2", "gmt + 2", "+02:00", "ＵＴＣ＋２", "UTC+0200"],
    "UTC-05:30": ["GMT-05:30", "UTC−5:30", "utc–5.5", "-530", "UTC-5.30"],
    "UTC+05:45": ["UTC+5.75"],
}


@pytest.mark.parametrize("label", TYPED)
def test_zones_are_read_as_people_type_them(label):
    for typed in (label, *TYPED[label]):
        assert zone_label(read_zone(typed)) == label, typed


@pytest.mark.parametrize(
    ("typed", "january", "july"), [("UTC+2", 2, 2), ("GMT-05:30", -5.5, -5.5), ("EST", -5, -4)]
)
def test_offsets_have_their_everyday_sign_and_regions_their_summer_time(typed, january, july):
    days = (datetime(2026, month, 1, tzinfo=read_zone(typed)) for month in (1, 7))
    assert [day.utcoffset().total_seconds() / 3600 for day in days] == [january, july]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("IST", "Asia/Kolkata, Asia/Jerusalem or Europe/Dublin"),
        ("cst", "America/Chicago or Asia/Shanghai"),
        ("BST", "Europe/London or Asia/Dhaka"),
        ("USA", "a city, such as America/New_York"),
        ("Etc/GMT+5", "UTC-5 if you are west"),
        ("UTC 2", "needs a sign"),
        ("UTC+15", "UTC-12 to UTC+14"),
        ("UTC+2:75", "UTC-12 to UTC+14"),
        ("Europe/Berln", "Did you mean Europe/Berlin?"),
        ("London, Canada", "not a time zone"),
        ("Mars", "such as Europe/Berlin"),
        ("localtime", "not a time zone"),
        ("../zone.tab", "not a time zone"),
        ("", "empty"),
        ("x" * 101, "at most 100"),
    ],
)
def test_an_unclear_zone_is_refused_with_what_to_write(typed, said):
    with pytest.raises(Refusal) as refusal:
        read_zone(typed)
    assert said in str(refusal.value)


def test_every_region_reads_as_itself():
    every = files("tzdata").joinpath("zones").read_text().split()
    regions = [name for name in every if "/" in name and not name.startswith("Etc/")]
    assert [zone_label(read_zone(name.lower())) for name in regions] == regions


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("", "UTC"),
        ("ber", "Europe/Berlin"),
        ("new", "America/New_York"),
        ("york", "America/New_York"),
        ("est", "America/New_York"),
        ("Berln", "Europe/Berlin"),
        ("europe/", "Europe/Athens"),
        ("gmt+2", "UTC+02:00"),
    ],
)
def test_suggestions_start_with_the_likeliest_and_can_all_be_read(typed, first):
    labels = suggest_zones(typed)
    assert labels[0] == first and len(set(labels)) == len(labels) <= 25
    assert [zone_label(read_zone(label)) for label in labels] == labels


@pytest.mark.parametrize("typed", ["UTC+99", "q" * 5000])
def test_nonsense_has_no_suggestions(typed):
    assert suggest_zones(typed) == []
