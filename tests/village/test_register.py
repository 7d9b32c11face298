import asyncio
import statistics

import pytest

from bot.store.database import Write
from bot.store.villagers import Who
from engine.measures import Mean
from engine.names import GIVEN_NAMES
from tests.support.harbour import open_harbour


async def test_a_hundred_villagers_with_one_display_name_have_a_hundred_names(tmp_path):
    async with open_harbour(tmp_path) as harbour:
        register = harbour.services.register

        async def arrive(user):
            await register.greet("g", user, "Sam")
            return (await register.enrol("g", [Who(user)], named=True))[0].name

        names = await asyncio.gather(*(arrive(str(number)) for number in range(100)))

    assert len(set(names)) == 100
    assert {name for name in names if " " not in name} == set(GIVEN_NAMES)


async def test_the_first_choice_of_name_follows_the_display_name_and_not_the_account(tmp_path):
    names = []
    async with open_harbour(tmp_path) as harbour:
        register = harbour.services.register
        for user, display in (
            ("1", "Sam"),
            ("2", "SAM"),
            *((str(n), f"Al{n}") for n in range(3, 9)),
        ):
            await register.greet("g", user, display)
            names.append((await register.enrol("g", [Who(user)], named=True))[0].name)
            await harbour.db.commit(Write("DELETE FROM villagers", [()]))

    assert names[0] == names[1]
    assert len(set(names)) > 2


@pytest.mark.parametrize(
    ("count", "student"), [(2, 12.706), (11, 2.228), (12, 2.201), (31, 2.042), (121, 1.980)]
)
def test_an_interval_is_students(count, student):
    scores = [(7 * number**2) % 101 for number in range(count)]
    mean = Mean.of(count, sum(scores), sum(score**2 for score in scores))

    assert mean.value == pytest.approx(statistics.mean(scores))
    assert mean.margin / (statistics.stdev(scores) / count**0.5) == pytest.approx(student, abs=5e-4)
