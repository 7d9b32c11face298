import pytest

from engine import Refusal
from souls.models import MAX_TABLE_BYTES, MODELS, Price

EXTRA = """
[aliases]
tiny = "lab/tiny-1.5b"
opus = "anthropic/claude-opus-6"

[prices]
"lab/tiny-1.5b" = { input = 0, output = 0.25 }
haiku = { input = 2, output = 9 }
"""


def test_cost_is_by_the_million_tokens():
    assert Price(2, 10).cost(4000, 300) == pytest.approx(0.011)


def test_every_alias_has_a_price():
    assert len(MODELS.aliases) == 16
    assert all(MODELS.lists(slug) for slug in MODELS.aliases.values())


def test_a_suffix_does_not_change_the_price():
    assert MODELS.lists("z-ai/glm-5.3:nitro")
    assert MODELS.price("z-ai/glm-5.3:nitro") == MODELS.price("z-ai/glm-5.3")


def test_an_unlisted_model_is_dearer_than_any_listed():
    unlisted = MODELS.price("lab/unknown")
    assert not MODELS.lists("lab/unknown")
    assert all(
        unlisted.input > p.input and unlisted.output > p.output for p in MODELS.prices.values()
    )


@pytest.mark.parametrize(
    "data",
    [
        EXTRA.encode(),
        EXTRA.replace("\n", "\r\n").encode("utf-16"),
        EXTRA.replace(" ", "\xa0").replace('"lab', "“lab").replace('b"', "b”").encode("cp1252"),
        EXTRA.upper().encode("utf-8-sig"),
    ],
)
def test_an_operators_file_adds_and_overrides(data):
    table = MODELS.extended(data)
    assert table.aliases == {
        **MODELS.aliases,
        "tiny": "lab/tiny-1.5b",
        "opus": "anthropic/claude-opus-6",
    }
    assert table.price("lab/tiny-1.5b") == Price(0, 0.25)
    assert table.price("anthropic/claude-haiku-4.5") == Price(2, 9)
    assert not table.lists("anthropic/claude-opus-6")
    assert "tiny" not in MODELS.aliases and not MODELS.lists("lab/tiny-1.5b")


def test_an_empty_file_changes_nothing():
    assert MODELS.extended(b"") == MODELS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[aliases]\ntiny = lab/tiny", "not valid TOML.*line 2"),
        ("[alias]", r"Did you mean \[aliases\]"),
        ('tiny = "lab/tiny"', "outside them"),
        ("aliases = 3", "outside them"),
        ('[aliases]\ntiny = "tiny"', "must name a slug"),
        ('[aliases]\ntiny = "scripted/steady"', "must name a slug"),
        ("[aliases]\ntiny = 3", "must name a slug"),
        ('[aliases]\n"my model" = "a/b"', "one word"),
        ('[aliases]\ntiny1.5 = "a/b"', "in quotes"),
        ("[prices]\nnobody = { input = 1, output = 1 }", "Name an alias"),
        ('[prices]\n"a/b:free" = { input = 0, output = 0 }', "no suffix"),
        ("[prices]\nopus = 3", "needs input and output"),
        ("[prices]\nopus = { input = 1 }", "needs input and output"),
        ("[prices]\nopus = { input = -1, output = 1 }", "input price"),
        ("[prices]\nopus = { input = 1, output = nan }", "output price"),
        ("[prices]\nopus = { input = true, output = 1 }", "input price"),
        ('[prices]\nopus = { input = "$1", output = 1 }', "without quotes"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a" + ".a" * 50_000 + " = 1", "nested too deeply"),
        ("#" * (MAX_TABLE_BYTES + 1), "at most"),
        ("\0\1\2", "not a text file"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        MODELS.extended(text.encode())
