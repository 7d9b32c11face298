"""The real process, with Discord failing."""

from tests.standin.faults import Fault
from tests.standin.limits import EXECUTE_WEBHOOK
from tests.standin.outages import OutageRun


def is_a_speech(call):
    return not call.is_for_an_interaction


async def test_an_episode_in_a_storm_has_the_same_transcript(tmp_path):
    run = OutageRun(share=0.1, drop_seconds=2)
    run.storm.discord.faults.fail(EXECUTE_WEBHOOK, Fault(502, after=True), when=is_a_speech)
    await run.run(tmp_path, ["tiny-lake"], seconds=120, rigs=["quick_start"])

    assert run.violations() == []
    assert run.storm.discord.faults.dealt.total() >= 3
    assert run.storm.discord.gateway.resumes >= 1

    run.storm.parties[0].channel.messages.popitem()
    assert len(run.violations()) == 1
