"""The real process, killed in mid-game."""

from tests.standin.audit import heading_of
from tests.standin.kills import KillRun
from tests.standin.process import rigged

QUICK = rigged("quick_start")


async def test_kills_lose_nothing_and_the_audit_would_notice(tmp_path):
    run = KillRun(kills=3, lakes=1, variant="tiny-lake", seed=3, beat=0.05, uptime=2)
    await run.run(tmp_path, QUICK)

    assert run.violations() == []
    assert run.killed_in_mid_game >= 1
    party = run.parties[0]
    assert party.confirmed[-1].action["type"] == "fish"

    turn = next(each for each in party.channel.messages.values() if "Turn 2" in heading_of(each))
    run.discord.post(party.channel, turn)
    council = next(each for each in party.channel.threads if each.data["name"] == "Council 1")
    speech = next(each for each in council.messages.values() if "webhook_id" in each)
    run.discord.delete_message(council, speech)
    move = party.confirmed.pop()
    party.confirmed.append(move._replace(action=move.action | {"effort": 0.99}))
    run.purchases.prompts[10**6] = run.purchases.prompts[min(run.purchases.take_stock(run.bot))]
    missed = "INSERT INTO journal VALUES (?, 9999, 'table.missed', '[0]', '{}')"
    run.bot.rows(missed, party.episode, mode="rw")
    found = "\n".join(run.violations())
    for sign in ("extra 🎣 Turn 2", "Council 1 lacks", "result lacks", "bought again", "a miss"):
        assert sign in found
