"""Playing one seat through the rooms API."""

import time
from collections.abc import Callable
from http import HTTPStatus

import httpx

from bot.agent.player import Player, stand_in
from bot.agent.program import Failure
from engine import Refusal
from engine.events import Json

POLL_SECONDS = 40
OUTAGE_SECONDS = 300
"""How long a server that has answered before may be down, as it is for an upgrade."""
SPARE_SHARE = 0.1
"""Of a request's time, for sending a stand-in move when the agent hangs."""


class Refused(Refusal):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Seat:
    def __init__(self, http: httpx.Client, tell: Callable[[str], None]) -> None:
        self._http = http
        self._tell = tell
        self._has_answered = False

    def call(self, method: str, path: str, body: Json | None = None) -> Json:
        response = self._send(method, path, body)
        try:
            answer: Json = response.json()
            if response.is_error:
                raise Refused(response.status_code, answer["error"])
        except (ValueError, KeyError, TypeError):
            raise Refusal(
                f"{self._http.base_url} is not an overfished server (it answered "
                f"{response.status_code}). Check --url."
            ) from None
        return answer

    def play(self, room: str, player: Player) -> Json:
        """Answer each request until the end, and give the last poll's room with its `scores`."""
        path, after, scores, config = f"/api/rooms/{room}", 0, None, None
        while True:
            player.revive()
            news = self.call("GET", f"{path}?after={after}&wait=1")
            after = news["next"]
            for message in news["messages"]:
                player.hear(message)
                if message["kind"] == "request":
                    config = config or news["room"] | self.call("GET", f"{path}/rules")
                    self._answer(path, message, player, config)
                elif message["kind"] == "ended":
                    scores = message["data"]["scores"]
            if news["over"]:
                ending: Json = news["room"] | {"scores": scores}
                return ending

    def _answer(self, path: str, request: Json, player: Player, config: Json) -> None:
        seconds = None if request["limit"] is None else max(request["limit"], 1) * (1 - SPARE_SHARE)
        try:
            self._act(path, request, player.answer(request, config, seconds))
        except Failure as failure:
            action, played = stand_in(request)
            self._tell(f"{request['obs']['title']}: {failure} {played}")
            self._act(path, request, {"action": action})

    def _act(self, path: str, request: Json, reply: Json) -> None:
        asked = {"seat": request["to"], "version": request["version"]}
        try:
            taken = self.call("POST", f"{path}/act", asked | reply)
        except Refused as refusal:
            if refusal.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
                raise
            if refusal.status != HTTPStatus.CONFLICT:
                raise Failure(f"The agent's answer was refused: {refusal}") from None
            self._tell(f"{request['obs']['title']}: {refusal}")
        else:
            if not taken["answered"]:
                raise Failure("The agent's actions do not answer what was asked.")

    def _send(self, method: str, path: str, body: Json | None) -> httpx.Response:
        give_up_at, pause = time.monotonic() + OUTAGE_SECONDS, 0.25
        while True:
            try:
                response = self._http.request(method, path, json=body, timeout=POLL_SECONDS)
                busy = method == "GET" and response.status_code == HTTPStatus.TOO_MANY_REQUESTS
                if not (response.is_server_error or busy):
                    self._has_answered = True
                    return response
                problem = f"it answered {response.status_code}"
            except httpx.HTTPError as error:
                problem = str(error) or type(error).__name__
            if not self._has_answered or time.monotonic() > give_up_at:
                raise Refusal(f"{self._http.base_url} cannot be reached: {problem}. Check --url.")
            time.sleep(pause)
            pause = min(pause * 2, 5)
