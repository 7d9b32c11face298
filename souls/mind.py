"""A model soul's decision: its prompt, thinking turns, the notebook, and the fallback."""

import json
from dataclasses import dataclass
from typing import Any

from engine.actions import Action
from engine.errors import Refusal
from engine.events import Json
from engine.game import AnyGame
from souls.briefings import briefing_for
from souls.budget import Budget
from souls.client import ModelClient
from souls.conversation import Conversation
from souls.file import Soul
from souls.patience import Stance
from souls.prompt import GO_ON, GO_ON_AND_ANSWER, build_prompt, reply_schema
from souls.reply import as_text, read_reply
from souls.response import Completion, storable
from souls.trouble import Trouble

__all__ = ["Decision", "Mind", "Trouble"]

_OUT_OF_TIME = Trouble(
    "time",
    "A soul has run out of the episode's time for models, and falls back from here on. "
    "Choose a faster model, or raise episode_wall_seconds.",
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
    has_read_playbook: bool = False
    """Whether the model made a move or took notes with the playbook before it."""


@dataclass(frozen=True, slots=True)
class Mind:
    """A model soul in one seat. It keeps nothing between decisions."""

    soul: Soul
    game: AnyGame
    client: ModelClient
    budget: Budget

    async def decide(
        self, view: Any, orders: Any, notebook: str, stance: Stance, playbook: str = ""
    ) -> Decision:
        """Answer the open step. Nothing that a model or its server does makes this raise.

        Pass the `playbook` until a decision says that it has been read.
        """
        if stance is Stance.SILENT:
            log = f"=== Fallback\n{_OUT_OF_TIME.message}\n\n"
            return Decision(None, notebook, log, 0.0, _OUT_OF_TIME)
        return await _Deliberation(self, view, orders, notebook, stance, playbook).decide()


class _Deliberation(Conversation):
    def __init__(
        self, mind: Mind, view: Any, orders: Any, notebook: str, stance: Stance, playbook: str
    ) -> None:
        soul, game = mind.soul, mind.game
        self._game, self._view, self._orders = game, view, orders
        self._notebook, self._playbook = notebook, playbook
        self._thoughts_left: int = game.dials.llm.think_turns if stance is Stance.FULL else 0
        self._actions: tuple[Action, ...] | None = None
        self._took_notes = False
        prompt = build_prompt(
            soul.philosophy, game, view, orders, notebook, self._thoughts_left, playbook
        )
        super().__init__(soul, game.dials.llm, mind.client, mind.budget, prompt)

    async def decide(self) -> Decision:
        await self._talk()
        if self._actions is None:
            self._note("Fallback", self._why_unanswered)
        else:
            self._trouble = None
            self._note("Played", json.dumps(self._actions, ensure_ascii=False))
        has_read = bool(self._playbook) and (self._took_notes or self._actions is not None)
        if has_read and not self._took_notes:
            self._keep_notes(f"{self._notebook}\n{self._playbook}".strip())
        log = self._log("Observation")
        return Decision(self._actions, self._notebook, log, self._seconds, self._trouble, has_read)

    def _schema(self) -> Json:
        return reply_schema(self._prompt.question, self._dials, self._thoughts_left > 0)

    def _hear(self, completion: Completion) -> str | None:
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

    def _checked(self, reply: dict[str, Any]) -> tuple[Action, ...]:
        game, orders = self._game, self._orders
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
            self._notebook = storable(as_text(notes))[: self._dials.notebook_chars]
            self._took_notes = bool(self._notebook.strip())
