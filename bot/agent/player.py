"""An agent at one seat for one episode: what it is shown, and what its answers mean."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Self

from bot.agent import kaggle
from bot.agent.program import Failure, Program
from engine import Refusal
from engine.events import Json

MOST_ANSWER_BYTES = 16_000
"""A little under what the API takes."""


class Player:
    """At Werewolf, one observation serves our agents and Kaggle's, and an answer's shape tells
    whose it is."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._program = Program(path)
        self._messages: list[Json] = []
        self._told = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._program.close()

    def hear(self, message: Json) -> None:
        """Take one of the messages that the API gives this seat."""
        self._messages.append(message)

    def revive(self) -> None:
        """Load an agent again whose process has ended. It is then told the game from the start."""
        if not self._program.running:
            self._program.close()
            with suppress(Refusal):
                self._program, self._told = Program(self._path), 0

    def answer(self, request: Json, config: Json, seconds: float | None) -> Json:
        """The `action`, and any `note`, that the agent gives to a request. Raises `Failure`."""
        if not self._program.running:
            raise Failure("The agent has exited.")
        obs = request["obs"] | {"legal": request["legal"], "limit": request["limit"]}
        if is_werewolf := obs["game"] == kaggle.GAME:
            obs |= kaggle.observation(obs, self._messages[self._told :])
            config = config | kaggle.configuration(obs, seconds)
            self._told = len(self._messages)
        reply = self._program.call(obs, config, seconds)
        if isinstance(reply, dict) and is_werewolf and "action_type" in reply:
            return {"action": kaggle.action(obs, reply)}
        if isinstance(reply, dict) and "action" in reply:
            return _sendable({"action": reply["action"], "note": reply.get("note")})
        return _sendable({"action": reply})


def stand_in(request: Json) -> tuple[Json, str]:
    """The action for an agent that failed, and a sentence that says so."""
    if request["obs"]["game"] == kaggle.GAME:
        return kaggle.fallback(request["obs"]), "The fallback is played."
    return request["legal"][0], "The first legal move is played."


def _sendable(answer: Json) -> Json:
    try:
        size = len(json.dumps(answer, ensure_ascii=False).encode())
    except (UnicodeEncodeError, RecursionError):
        raise Failure("The agent's answer cannot be written as JSON in UTF-8.") from None
    if size > MOST_ANSWER_BYTES:
        raise Failure(f"The agent's answer is over {MOST_ANSWER_BYTES:,} bytes.")
    return answer
