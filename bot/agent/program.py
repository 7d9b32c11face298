"""An author's `main.py`, loaded and asked for moves."""

import copy
import inspect
import json
import runpy
import sys
import threading
import traceback
from concurrent.futures import Future
from pathlib import Path
from typing import Any

from engine import Refusal
from engine.events import Json


class Failure(Exception):
    """The agent gave no usable answer, which costs it that move alone."""


class Program:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise Refusal(
                f"{path}: There is no such file. Give a Python file that defines agent()."
            )
        self._path = path
        # As `python main.py` would, so that it can import the files beside it.
        sys.path.insert(0, str(path.resolve().parent))
        try:
            self._agent = runpy.run_path(str(path), run_name="agent").get("agent")
        except (Exception, SystemExit) as error:
            raise Refusal(f"{path}: It fails when it is loaded: {self._describe(error)}") from None
        if not callable(self._agent):
            raise Refusal(f"{path}: It defines no agent. Write def agent(obs, config): in it.")
        self._arguments = min(len(inspect.signature(self._agent).parameters), 2)

    def answer(self, request: Json, config: Json, seconds: float | None) -> Json:
        """The `action`, and any `note`, that the agent gives to a request."""
        obs = copy.deepcopy(request["obs"] | {"legal": request["legal"], "limit": request["limit"]})
        reply = self._call([obs, config][: self._arguments], seconds)
        try:
            reply = json.loads(json.dumps(reply, allow_nan=False))
        except (TypeError, ValueError) as error:
            raise Failure(f"The agent's answer is not JSON: {error}") from None
        if isinstance(reply, dict) and "action" in reply:
            return {"action": reply["action"], "note": reply.get("note")}
        return {"action": reply}

    def _call(self, arguments: list[Json], seconds: float | None) -> Any:
        outcome: Future[Any] = Future()

        def run() -> None:
            try:
                outcome.set_result(self._agent(*arguments))  # type: ignore[misc]
            except BaseException as error:
                outcome.set_exception(Failure(f"The agent failed: {self._describe(error)}"))

        # A daemon, since an agent that hangs cannot be stopped and must not hold up the exit.
        threading.Thread(target=run, daemon=True).start()
        try:
            return outcome.result(seconds)
        except TimeoutError:
            raise Failure("The agent ran out of time.") from None

    def _describe(self, error: BaseException) -> str:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if frame.filename == str(self._path)]
        where = f" (line {own[-1].lineno})" if own else ""
        return f"{type(error).__name__}: {error}{where}"
