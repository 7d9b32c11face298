"""A model soul's decision: prompt, thinking turns, one correction, retries, and the fallback."""

import asyncio
import json
import random
from dataclasses import dataclass
from typing import Any

from engine.actions import Action
from engine.errors import Refusal
from engine.game import AnyGame
from souls.briefings import briefing_for
from souls.budget import Budget
from souls.client import ModelClient
from souls.file import Soul
from souls.patience import Stance
from souls.prompt import CORRECTION, GO_ON, GO_ON_AND_ANSWER, build_prompt, reply_schema
from souls.reply import read_reply
from souls.request import Extra, Request
from souls.response import Completion, storable
from souls.trouble import Trouble

__all__ = ["Decision", "Mind", "Trouble"]

_FIRST_BACKOFF_SECONDS = 0.5
_MOST_REPEATED_CHARS = 8000
_MOST_LOGGED_CHARS = 32_000

_OUT_OF_TIME = Trouble(
    "time",
    "A soul has run out of the episode's time for models, and falls back from here on. "
    "Choose a faster model, or raise episode_wall_seconds.",
)
_OUT_OF_MONEY = Trouble(
    "allowance",
    "A soul has spent its allowance, and falls back while there is none. "
    "Choose a cheaper model, or raise the spending limit.",
)


@dataclass(frozen=True, slots=True)
class Decision:
    actions: tuple[Action, ...] | None
    """Checked against the game. None means that the fallback is played."""
    notebook: str
    log: str
    """This decision's part of the seat's private log."""
    seconds: float
    trouble: Trouble | None
    """Why the fallback is played, if that is for anybody to mend."""


@dataclass(frozen=True, slots=True)
class Mind:
    """A model soul in one seat. It keeps nothing between decisions."""

    soul: Soul
    game: AnyGame
    client: ModelClient
    budget: Budget

    async def decide(self, view: Any, orders: Any, notebook: str, stance: Stance) -> Decision:
        """Answer the open step. Nothing that a model or its server does makes this raise."""
        if stance is Stance.SILENT:
            log = f"=== Fallback\n{_OUT_OF_TIME.message}\n\n"
            return Decision(None, notebook, log, 0.0, _OUT_OF_TIME)
        return await _Deliberation(self, view, orders, notebook, stance).decide()


class _Deliberation:
    """The conversation of one decision, and what is left of its calls and its time."""

    def __init__(self, mind: Mind, view: Any, orders: Any, notebook: str, stance: Stance) -> None:
        self._mind, self._view, self._orders, self._notebook = mind, view, orders, notebook
        self._dials = mind.game.dials.llm
        self._now = asyncio.get_running_loop().time
        self._began = self._now()
        self._calls_left: int = self._dials.max_calls_per_decision
        self._thoughts_left: int = self._dials.think_turns if stance is Stance.FULL else 0
        self._prompt = build_prompt(
            mind.soul.philosophy, mind.game, view, orders, notebook, self._thoughts_left
        )
        self._corrected = False
        self._actions: tuple[Action, ...] | None = None
        self._trouble: Trouble | None = None
        self._log = [f"=== Observation\n{self._prompt.observation}"]

    async def decide(self) -> Decision:
        exchanges: tuple[tuple[str, str], ...] = ()
        while True:
            schema = reply_schema(self._prompt.question, self._dials, self._thoughts_left > 0)
            completion = await self._complete(Request(self._prompt, exchanges, schema, self._dials))
            if completion is None or (answer := self._hear(completion)) is None:
                break
            self._note("Told", answer)
            # Some providers reject a message with nothing in it.
            exchanges += ((completion.text[:_MOST_REPEATED_CHARS].strip() or "…", answer),)
        if self._actions is None:
            self._note("Fallback", self._trouble.message if self._trouble else "No usable reply.")
        else:
            self._trouble = None
            self._note("Played", json.dumps(self._actions, ensure_ascii=False))
        log = "\n".join(self._log) + "\n\n"
        seconds = self._now() - self._began
        return Decision(self._actions, self._notebook, log, seconds, self._trouble)

    async def _complete(self, request: Request) -> Completion | None:
        """Call until the model has written something, or there is no use or means to go on."""
        soul, client, budget = self._mind.soul, self._mind.client, self._mind.budget
        without: set[Extra] = set()
        backoff = _FIRST_BACKOFF_SECONDS
        while self._calls_left and self._seconds_left > 0:
            if not await budget.allows_call():
                self._trouble = _OUT_OF_MONEY
                break
            self._calls_left -= 1
            seconds = min(self._dials.timeout_seconds, self._seconds_left)
            outcome = await client.call(soul, request, seconds, budget, without)
            if isinstance(outcome, Completion):
                self._trouble = None
                return outcome
            self._note("Call failed", outcome.detail)
            self._trouble = outcome.trouble
            untried = [extra for extra in client.suspects(soul, request) if extra not in without]
            if outcome.rejected and untried:
                without.add(untried[0])
                continue
            # Seats that failed together must not all come back together.
            wait = backoff * random.uniform(0.5, 1) if outcome.wait is None else outcome.wait
            if not (outcome.retry and self._calls_left and wait < self._seconds_left):
                break
            await asyncio.sleep(wait)
            backoff *= 2
        return None

    def _hear(self, completion: Completion) -> str | None:
        """Take what a reply gives, and return what to say back, or None if that is all."""
        if completion.reasoning:
            self._note("Reasoning", completion.reasoning)
        self._note("Reply", completion.text)
        wants_more = False
        try:
            reply = read_reply(completion.text, self._prompt.question.required, completion.cut_off)
            self._keep_notes(reply.get("notebook"))
            wants_more = reply.get("continue") in (True, "true") and self._thoughts_left > 0
            # An answer that comes with "continue" stands, unless a later one replaces it.
            self._actions = self._checked(reply)
        except Refusal as refusal:
            if not wants_more:
                return self._correction(str(refusal))
        if not wants_more:
            return None
        self._thoughts_left = min(self._thoughts_left, self._calls_left) - 1
        return GO_ON if self._thoughts_left > 0 else GO_ON_AND_ANSWER

    def _correction(self, reason: str) -> str | None:
        if self._corrected:
            self._note("Unusable", reason)
            return None
        self._corrected = True
        return CORRECTION.format(reason=reason)

    def _checked(self, reply: dict[str, Any]) -> tuple[Action, ...]:
        game, orders = self._mind.game, self._orders
        for key in self._prompt.question.required:
            if key not in reply:
                raise Refusal(f'It has no "{key}". {self._prompt.question.text}')
        actions = tuple(briefing_for(game).actions(self._view, reply))
        for action in actions:
            orders = game.amend(self._view, orders, action)
        if not game.ready(self._view, orders):
            raise Refusal(f"It does not answer what was asked. {self._prompt.question.text}")
        return actions

    def _keep_notes(self, notes: object) -> None:
        if notes is not None:
            text = notes if isinstance(notes, str) else json.dumps(notes, ensure_ascii=False)
            self._notebook = storable(text)[: self._dials.notebook_chars]

    def _note(self, heading: str, text: str) -> None:
        self._log.append(f"--- {heading}\n{text[:_MOST_LOGGED_CHARS]}")

    @property
    def _seconds_left(self) -> float:
        return float(self._began + self._dials.decision_seconds - self._now())
