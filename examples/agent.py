"""A small agent that eases off as the lake thins.

overfished agent examples/agent.py --url http://127.0.0.1:8765 --token TOKEN
"""


def fullness(obs):
    """A guess at how full the lake is: what the last few turns landed, over a full lake's catch."""
    recent = obs["logbook"][-3:]
    possible = sum(turn["effort"] for turn in recent) * obs["boat"]
    return sum(turn["catch"] for turn in recent) / possible if possible else 0.75


def agent(obs, config):
    guess = fullness(obs.get("table", obs))  # In Trials, the lake in hand.
    effort = 0.4 if guess > 0.62 else 0.2
    if obs["step"] == "turn":
        return {"action": {"type": "fish", "effort": effort}, "note": f"About {guess:.0%} full."}
    if obs["step"] == "speech":
        return {"type": "say", "text": f"I will fish at {effort:.0%}. Join me."}
    return obs["legal"][0]
