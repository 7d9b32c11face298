"""A Werewolf agent in Kaggle's style. It hunts the wolves it knows of, or else joins the crowd.

overfished check examples/kaggle_agent.py
overfished agent examples/kaggle_agent.py --variant werewolf --url URL --token TOKEN
"""

from collections import Counter

ANSWERS = {
    "vote_request": "VoteAction",
    "heal_request": "HealAction",
    "inspect_request": "InspectAction",
}
roles = {}
votes = []


def remember(seen):
    """Each event is shown only once."""
    for event in seen.new_player_event_views:
        if event.event_name == "inspect_result":
            roles[event.data.target_id] = event.data.role
        elif event.event_name == "vote_action" and event.phase == "Day":
            votes.append((event.day, event.data.target_id))
        elif event.event_name == "vote_request" and event.phase == "Night" and event.data:
            roles.update(dict.fromkeys(event.data.alive_werewolve_player_ids, "Werewolf"))


def choose(seen):
    others = [player for player in seen.alive_players if player != seen.player_id]
    wolves = [player for player in others if roles.get(player) == "Werewolf"]
    if wolves and seen.role == "Seer" and seen.game_state_phase == "Day":
        return wolves[0], "I saw a wolf."
    strangers = [player for player in others if player not in roles] or others
    tally = Counter(target for day, target in votes if day == seen.day)
    return max(strangers, key=lambda player: tally[player]), "I follow the votes."


def agent(obs, config):
    seen = obs.raw_observation
    remember(seen)
    target, reasoning = choose(seen)
    kwargs = {
        "day": seen.day,
        "phase": seen.game_state_phase,
        "actor_id": seen.player_id,
        "reasoning": reasoning,
    }
    for event in reversed(seen.new_player_event_views):
        if event.event_name in ANSWERS:
            kwargs["target_id"] = target
            return {"action_type": ANSWERS[event.event_name], "kwargs": kwargs}
    return {"action_type": "ChatAction", "kwargs": kwargs | {"message": f"I distrust {target}."}}
