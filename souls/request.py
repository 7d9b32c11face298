"""An endpoint, and the body of one chat completion as that endpoint wants it."""

from collections.abc import Set
from dataclasses import dataclass, field
from enum import Enum
from hashlib import blake2b
from urllib.parse import urlsplit

from engine.dials import ModelDials
from engine.events import Json
from souls.prompt import Prompt

OPENROUTER_URL = "https://openrouter.ai/api/v1"

_ANTHROPIC_LEAST_REASONING = 1024
_CACHE_POINT = {"cache_control": {"type": "ephemeral"}}


@dataclass(frozen=True, slots=True)
class Endpoint:
    """An OpenAI-compatible server. With `model`, every seat is sent to that one model."""

    base_url: str
    api_key: str | None = field(default=None, repr=False)
    model: str | None = None

    @property
    def is_openrouter(self) -> bool:
        url = urlsplit(self.base_url)
        return url.scheme == "https" and url.hostname == urlsplit(OPENROUTER_URL).hostname


class Extra(Enum):
    """A part of a request that some servers reject. The value is how their errors name it."""

    SCHEMA = r"response_format|schema|structured.output|grammar"
    REASONING = r"reasoning|thinking"
    TEMPERATURE = r"temperature"
    MAX_TOKENS = r"max_completion_tokens"


@dataclass(frozen=True, slots=True)
class Request:
    prompt: Prompt
    exchanges: tuple[tuple[str, str], ...]
    """The decision so far: each earlier reply, and what was said back."""
    schema: Json
    dials: ModelDials

    @property
    def chars(self) -> int:
        later = sum(len(reply) + len(answer) for reply, answer in self.exchanges)
        return len(self.prompt.system) + len(self.prompt.observation) + later

    def extras(self, model: str) -> set[Extra]:
        """The extras that the dials ask for."""
        dials = self.dials
        cramped = dials.max_output_tokens <= _ANTHROPIC_LEAST_REASONING
        wanted = {
            Extra.SCHEMA: dials.json_schema,
            Extra.REASONING: dials.reasoning != "default"
            and not (cramped and model.startswith("anthropic/")),
            Extra.TEMPERATURE: dials.temperature is not None,
            Extra.MAX_TOKENS: True,
        }
        return {extra for extra, on in wanted.items() if on}

    def body(self, endpoint: Endpoint, model: str, extras: Set[Extra]) -> Json:
        dials, routed = self.dials, endpoint.is_openrouter
        limit = "max_tokens" if Extra.MAX_TOKENS in extras else "max_completion_tokens"
        body = {"model": model, "messages": self._messages(routed), limit: dials.max_output_tokens}
        if Extra.SCHEMA in extras:
            body["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": self.schema},
            }
        if Extra.TEMPERATURE in extras:
            body["temperature"] = dials.temperature
        if Extra.REASONING in extras and routed:
            body["reasoning"] = {"effort": dials.reasoning}
        elif Extra.REASONING in extras:
            body["reasoning_effort"] = dials.reasoning
        if routed:
            body["provider"] = {"data_collection": "deny"}
            # Keeps a seat with the provider that holds its cache.
            opening = "".join((self.prompt.system, *self.prompt.settled[:1]))
            body["session_id"] = blake2b(opening.encode(), digest_size=16).hexdigest()
        return body

    def _messages(self, cache_points: bool) -> list[Json]:
        prompt = self.prompt
        system: str | list[Json] = prompt.system
        observation: str | list[Json] = prompt.observation
        if cache_points:
            system = [_part(prompt.system) | _CACHE_POINT]
            # A cache is only found again at the edge of a part, so each passage is one.
            observation = [_part(passage) for passage in prompt.settled]
            if observation:
                observation[-1] |= _CACHE_POINT
            observation.append(_part(prompt.fresh))
        messages = [{"role": "system", "content": system}, {"role": "user", "content": observation}]
        for reply, answer in self.exchanges:
            messages.append({"role": "assistant", "content": reply})
            messages.append({"role": "user", "content": answer})
        return messages


def _part(text: str) -> Json:
    return {"type": "text", "text": text}
