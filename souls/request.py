"""An endpoint, and the body of one chat completion as that endpoint wants it."""

import json
from collections.abc import Set
from dataclasses import dataclass, field
from enum import Enum
from hashlib import blake2b
from urllib.parse import urlsplit

from engine.dials import ModelDials
from engine.events import Json
from souls.completion import Exchange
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
    TOOLS = r"tool|function.?call"
    REASONING = r"reasoning|thinking"
    TEMPERATURE = r"temperature"
    MAX_TOKENS = r"max_completion_tokens"


@dataclass(frozen=True, slots=True)
class Request:
    prompt: Prompt
    exchanges: tuple[Exchange, ...]
    schema: Json | None
    dials: ModelDials
    may_call: bool = False
    """Whether the decision has room for a round of tool calls before its answer."""

    def chars(self, tools: bool) -> int:
        prompt = self.prompt
        later = sum(len(each.reply.written) + len(each.told) for each in self.exchanges)
        offered = len(json.dumps(prompt.toolbox.definitions())) if tools else 0
        return len(prompt.system + prompt.observation + prompt.closing(tools)) + later + offered

    def extras(self, model: str, without: Set[Extra] = frozenset()) -> set[Extra]:
        """The extras that the dials ask for."""
        dials = self.dials
        cramped = dials.max_output_tokens <= _ANTHROPIC_LEAST_REASONING
        tools = dials.tools and self.may_call and Extra.TOOLS not in without
        wanted = {
            Extra.TOOLS: tools,
            # With both, some servers refuse the request and others can never call a tool.
            Extra.SCHEMA: dials.json_schema and self.schema is not None and not tools,
            Extra.REASONING: dials.reasoning != "default"
            and not (cramped and model.startswith("anthropic/")),
            Extra.TEMPERATURE: dials.temperature is not None,
            Extra.MAX_TOKENS: True,
        }
        return {extra for extra, on in wanted.items() if on} - without

    def body(self, endpoint: Endpoint, model: str, extras: Set[Extra]) -> Json:
        dials, routed = self.dials, endpoint.is_openrouter
        limit = "max_tokens" if Extra.MAX_TOKENS in extras else "max_completion_tokens"
        messages = self._messages(routed, Extra.TOOLS in extras)
        body = {"model": model, "messages": messages, limit: dials.max_output_tokens}
        if Extra.TOOLS in extras:
            body["tools"] = self.prompt.toolbox.definitions()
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

    def _messages(self, cache_points: bool, tools: bool) -> list[Json]:
        prompt = self.prompt
        system: str | list[Json] = prompt.system
        observation: str | list[Json] = prompt.observation + prompt.closing(tools)
        if cache_points:
            system = [_part(prompt.system) | _CACHE_POINT]
            # A cache is only found again at the edge of a part, so each passage is one.
            observation = [_part(passage) for passage in prompt.settled]
            if observation:
                observation[-1] |= _CACHE_POINT
            observation.append(_part(prompt.fresh + prompt.closing(tools)))
        messages = [{"role": "system", "content": system}, {"role": "user", "content": observation}]
        for exchange in self.exchanges:
            messages += exchange.messages(tools)
        return messages


def _part(text: str) -> Json:
    return {"type": "text", "text": text}
