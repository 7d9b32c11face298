import pytest

from engine import Chance, Refusal
from engine.actions import seat_named
from engine.names import GIVEN_NAMES, fresh_names, lasting_name, lasting_names
from engine.replay import policy_tag

SALT = Chance(7)


def test_the_pool_has_48_names():
    assert len({name.casefold() for name in GIVEN_NAMES}) == 48


def test_fresh_names_are_distinct_and_follow_the_seed():
    names = fresh_names(Chance(1), 16)
    assert len(set(names)) == 16
    assert names == fresh_names(Chance(1), 16) != fresh_names(Chance(2), 16)


def test_a_lasting_name_depends_on_the_display_name_and_the_salt():
    assert lasting_name(SALT, "Steady", ()) == lasting_name(SALT, "STEADY", ["Somebody"])
    assert len({lasting_name(SALT, f"soul {n}", ()) for n in range(20)}) > 10
    assert len({lasting_name(Chance(n), "steady", ()) for n in range(20)}) > 10


def test_names_never_run_out_and_gain_a_family_name_past_the_pool():
    names = lasting_names(SALT, ["steady"] * 500)
    assert len(set(names)) == 500
    assert set(names[:48]) == set(GIVEN_NAMES)
    assert names[48] == f"{names[0]} Reed"


def test_a_contested_name_does_not_go_by_seat_order():
    cast = [f"soul {n}" for n in range(40)]
    assert lasting_names(SALT, cast) == lasting_names(SALT, cast[::-1])[::-1]


def test_a_seat_is_found_by_its_name_as_typed():
    assert seat_named(["Bao", "Tove Reed"], " @tove  REED ") == 1
    with pytest.raises(Refusal, match="Did you mean Bao"):
        seat_named(["Bao", "Tove"], "Baoo")
    with pytest.raises(Refusal, match="Choose one of Bao, Tove"):
        seat_named(["Bao", "Tove"], "")


def test_policy_tags_are_eight_characters_and_salted():
    tags = [policy_tag(Chance(salt), f"soul {n}") for salt in (1, 2) for n in range(50)]
    assert len(set(tags)) == 100
    assert {len(tag) for tag in tags} == {8}
