"""The paired comparison, against SciPy and against simulated souls."""

from random import Random

import pytest
from scipy import stats

from engine.measures import student
from engine.paired import Paired, verdict


def lakes(random, count, edge=0):
    """Each lake's luck is shared, and is far larger than either soul's own."""
    lucks = (random.gauss(200, 80) for _ in range(count))
    return [(luck + random.gauss(edge, 10), luck + random.gauss(0, 10)) for luck in lucks]


@pytest.mark.parametrize("freedom", [1, 2, 3, 4, 9, 30, 299, 300, 301, 5000])
def test_students_t_is_scipys(freedom):
    for risk in (0.05, 0.01, 0.05 / 5000):
        assert student(freedom, risk) == pytest.approx(stats.t.isf(risk / 2, freedom), rel=1e-7)


@pytest.mark.parametrize("count", [2, 3, 12, 40, 1000])
def test_the_interval_is_scipys_paired_t_in_any_order(count):
    results = lakes(Random(count), count, edge=3)
    theirs, ours = stats.ttest_rel(*zip(*results, strict=True)), Paired.of(results)

    assert ours.interval() == pytest.approx(theirs.confidence_interval(), abs=1e-6)
    assert ours.interval(among=10) == pytest.approx(theirs.confidence_interval(0.995), abs=1e-5)
    assert ours == Paired.of(reversed(results))


def test_equal_souls_are_called_different_one_time_in_twenty():
    random = Random(1)

    def wins():
        return [(random.random() < 0.4, random.random() < 0.4) for _ in range(60)]

    def any_of_six():
        return any(Paired.of(lakes(random, 8)).is_clear(among=6) for _ in range(6))

    assert 35 <= sum(Paired.of(lakes(random, 20)).is_clear() for _ in range(1000)) <= 65
    assert 25 <= sum(Paired.of(wins(), are_shares=True).is_clear() for _ in range(1000)) <= 65
    assert 35 <= sum(any_of_six() for _ in range(1000)) <= 65


def test_the_lakes_that_it_asks_for_mostly_settle_a_gap_of_that_size():
    random = Random(2)
    so_far = Paired.of((5 + gap, 0) for gap in [-14, 14] * 5)
    total = so_far.count + so_far.lakes_wanted()

    assert not so_far.is_clear()
    assert 225 <= sum(Paired.of(lakes(random, total, 5)).is_clear() for _ in range(300)) <= 275


@pytest.mark.parametrize(
    ("results", "are_shares", "sentence"),
    [
        (
            [(100, 130), (300, 332), (200, 231)],
            False,
            "B beats A by 31 fish a lake (29 to 33), and was ahead on 3 of 3 shared lakes.",
        ),
        (
            [(3, 1)] * 2,
            False,
            "It is not yet clear whether A beats B: it leads by 2.0 fish a lake after 2 shared "
            "lakes, and an answer would take about 8 more episodes and $2.00.",
        ),
        (
            [(3, 1)] * 6,
            False,
            "A beats B by 2.0 fish a lake, and was ahead on 6 of 6 shared lakes.",
        ),
        ([(3, 3)] * 2, False, "A and B came out the same on 2 shared lakes."),
        (
            [(9, 0), (0, 3), (6, 0)],
            False,
            "It is not yet clear whether A beats B: it leads by 4.0 fish a lake (−12 to 20) after "
            "3 shared lakes, and an answer would take about 36 more episodes and $9.00.",
        ),
        (
            [(9, 0)],
            False,
            "It is not yet clear whether A beats B: it leads by 9.0 fish a lake after 1 "
            "shared lake, and a first estimate would take about 18 more episodes and $4.50.",
        ),
        (
            [(1, 0), (0, 1)] * 10,
            False,
            "A and B are too close to call: any gap is within 0.5 fish a lake after 20 shared "
            "lakes, and halving that would take about 120 more episodes and $30.00.",
        ),
        (
            [(0, 1)] * 20,
            True,
            "B wins more often than A: 100% against 0% on 20 shared lakes (a gap of 72 to 100 "
            "percentage points).",
        ),
    ],
)
def test_the_verdict_is_one_plain_sentence(results, are_shares, sentence):
    paired = Paired.of(results, are_shares=are_shares)
    said = verdict(paired, "A", "B", unit="fish", episodes_a_lake=2, dollars_an_episode=0.25)
    assert said == sentence


@pytest.mark.parametrize("among", [1, 3, 40])
@pytest.mark.parametrize("jitter", [0, 1e-9])
def test_a_gap_that_never_varies_is_clear_once_the_sign_test_says_so(among, jitter):
    for count in range(2, 15):
        paired = Paired.of((lake + lake % 2 * jitter, lake + 2) for lake in range(count))
        is_proven = stats.binomtest(count, count).pvalue <= 0.05 / among
        assert paired.is_clear(among) == is_proven
        assert paired.interval(among) == (pytest.approx((-2, -2)) if is_proven else (None, None))


def test_a_short_streak_of_wins_proves_nothing():
    streaks = [Paired.of([(1, 0)] * count, are_shares=True) for count in (2, 4, 6)]
    assert [each.is_clear() for each in streaks] == [False, False, True]
