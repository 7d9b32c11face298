"""What runs first, in virtual time."""

import asyncio

from bot.host.turnstile import LONGEST_HOLD_SECONDS, RUSH_LENGTH, RUSH_SECONDS, Turnstile
from tests.support.virtual_loop import run


def queue_up(turnstile, passed, names):
    async def enter(name):
        await turnstile.enter(ahead=name.startswith("post"))
        passed.append(name)

    return [asyncio.create_task(enter(name)) for name in names]


def test_posts_pass_before_steps_and_nothing_while_an_answer_is_made():
    async def crowd():
        turnstile, passed = Turnstile(), []
        turnstile.hold("click")
        tasks = queue_up(turnstile, passed, ["step 1", "post 1", "gone", "step 2", "post 2"])
        await asyncio.sleep(LONGEST_HOLD_SECONDS / 2)
        assert passed == []
        tasks.pop(2).cancel()
        turnstile.release("click")
        await asyncio.gather(*tasks)
        return passed

    assert run(crowd()) == ["post 1", "post 2", "step 1", "step 2"]


def test_answers_that_never_end_stop_no_table():
    async def flood():
        turnstile, passed = Turnstile(), []
        queue_up(turnstile, passed, ["step"] * 20)
        for click in range(50):
            turnstile.hold(click)
            await asyncio.sleep(LONGEST_HOLD_SECONDS / 3)
        return passed

    assert len(run(flood())) == 20


def test_a_rush_is_remembered_for_a_while():
    async def rush():
        turnstile, seen = Turnstile(), []
        for length in (2, 2 * RUSH_LENGTH):
            await asyncio.gather(*queue_up(turnstile, [], ["step"] * length))
            seen.append(turnstile.is_rushed)
        await asyncio.sleep(RUSH_SECONDS + 1)
        return [*seen, turnstile.is_rushed]

    assert run(rush()) == [False, True, False]
