import pytest

from bot.host.word_filter import MOST_TIMEOUTS, WordFilter
from bot.store.word_rules import WordRule


@pytest.mark.parametrize(
    ("keyword", "blocked", "allowed"),
    [
        (
            "cat",
            ["a CAT", "cat!", "*cat*", "c\u200bat", "\uff43\uff41\uff54"],
            ["catch", "wildcat"],
        ),
        ("cat*", ["Catapult", "no catch"], ["wildcat"]),
        ("*cat", ["copyCat"], ["catch"]),
        ("*cat*", ["location"], ["c at"]),
        ("the mat*", ["the  matrix"], ["breathe matter"]),
        ("*the mat", ["breathe mat"], ["the matrix"]),
        ("a.c", ["a.c"], ["abc"]),
        ("*", [], ["anything"]),
        ("don\u2019t", ["don't", "don\u2019t"], ["dont"]),
        ("🦀", ["you🦀s"], ["crab"]),
        ("螃蟹", ["你是螃蟹啊"], ["蟹"]),
        ("시발", ["아 시발!"], ["시발점"]),
        ("\u2139\ufe0f", ["see \u2139\ufe0f"], ["I agree", "I'm in"]),
    ],
)
def test_keywords_match_as_automod_documents(keyword, blocked, allowed):
    matcher = WordFilter(WordRule((keyword,)))
    assert [text for text in [*blocked, *allowed] if matcher.blocks(text)] == blocked


def test_an_allow_list_excuses_only_what_it_covers():
    rule = WordRule(("*cat*",), (r"https?://\S+",), ("catch", "*example.org*"))
    texts = ["a good catch", "see https://example.org/x", "catch the cat", "https://other.org"]
    assert [WordFilter(rule).blocks(text) for text in texts] == [False, False, True, True]

    unspaced = WordFilter(WordRule(("蟹", "cat"), allowed=("螃蟹", "🦀")))
    assert [*map(unspaced.blocks, ["我吃螃蟹啊", "螃蟹和蟹", "🦀cat"])] == [False, True, True]


def test_patterns_are_read_as_rust_writes_them():
    rule = WordRule(patterns=("(", "d[4a]rn", r"\u{1F92C}", r"(?-i)^[A-Z ]{9,}\z", r"\p{M}{3,}"))
    texts = ["D4RN", "oh 🤬", "STOP SHOUTING", "a\u0301\u0302\u0303", "stop shouting"]
    assert [WordFilter(rule).blocks(text) for text in texts] == [True] * 4 + [False]


def test_a_pattern_that_would_run_for_years_is_given_up_and_the_others_still_apply(caplog):
    matcher = WordFilter(WordRule(patterns=(r"^(a|aa|a?a)+$", "darn")))
    for _ in range(MOST_TIMEOUTS):
        assert matcher.blocks("a" * 400 + " darn")
    assert "too slow" in caplog.text
