"""Removing a user from every table. What hangs on their villagers goes with those."""

from bot.store.database import Write

FORGOTTEN = "forgotten"
"""In place of a user's id, where a row must stay."""

_THEIR_SEATS = "(SELECT episode, seat FROM sittings WHERE user = :user AND soul_name IS NOT NULL)"
_STATEMENTS = (
    f"DELETE FROM soul_logs WHERE (episode, seat) IN {_THEIR_SEATS}",
    # An episode that was set aside keeps its last position.
    "UPDATE seats SET standing = json_set(standing, '$.notebook', '', '$.playbook', '') "
    f"WHERE (episode, seat) IN {_THEIR_SEATS} "
    "AND (SELECT status = 'aborted' OR failed_resumes FROM episodes WHERE id = episode)",
    "DELETE FROM sittings WHERE user = :user AND seat IS NULL",
    # One tag would link the seats of many replays.
    "UPDATE sittings SET user = NULL, soul_name = NULL, soul_text = NULL, agent = 0, "
    "playbook = NULL, tag = lower(hex(randomblob(4))) WHERE user = :user",
    "DELETE FROM tokens WHERE user = :user "
    "OR episode IN (SELECT id FROM episodes WHERE opener = :user)",
    "UPDATE episodes SET opener = NULL WHERE opener = :user",
    "UPDATE episodes SET invited = replace(invited, json_quote(:user), json_quote(:forgotten)) "
    "WHERE instr(invited, json_quote(:user))",
    "DELETE FROM soul_versions WHERE owner = :user",
    "INSERT OR IGNORE INTO retired_names "
    "SELECT village, name FROM villagers WHERE owner = :user AND name != ''",
    "DELETE FROM villagers WHERE owner = :user",
    "UPDATE allowances SET owner = :alias WHERE owner = :user",
    "UPDATE model_calls SET owner = iif(called_at >= :midnight, :alias, :forgotten) "
    "WHERE owner = :user",
)


def forget(user: str, alias: str, midnight: float) -> list[Write]:
    """What they have spent since midnight stays, under the alias."""
    row = {"user": user, "alias": alias, "midnight": midnight, "forgotten": FORGOTTEN}
    return [Write(sql, [row]) for sql in _STATEMENTS]
