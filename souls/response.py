"""What a server sent back for one call: a completion, or a fault and what to do about it."""

import json
import math
import re
from dataclasses import dataclass
from typing import Any

from engine.events import Json
from engine.text import one_line, shorten
from souls.completion import Completion, ToolCall
from souls.request import Endpoint
from souls.tools import MOST_CALLS_A_REPLY
from souls.trouble import Trouble

_UNKNOWN_MODEL = re.compile(
    r"not a valid model|model_not_found|(?:unknown|invalid|no such) model"
    r"|model\b.{0,100}(?:not found|does not exist)",
    re.I,
)
_TOO_LONG = re.compile(r"context.(?:length|size|window)|too long|too many tokens", re.I)
_NO_TOOLS = re.compile(r"(?:support(?:ed)?(?: param:)? tool|tools? param requires)", re.I)
_MODERATED = re.compile(r"moderat|flagged|guardrail|content.(?:filter|policy)", re.I)
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")

FALLING_BACK = "Model seats fall back until it answers."


@dataclass(frozen=True, slots=True)
class Fault:
    detail: str
    """For the seat's private log only: it may quote the server."""
    trouble: Trouble | None
    retry: bool = False
    wait: float | None = None
    """How long the server asked to be left alone."""
    billed: bool = False
    rejected: bool = False
    """The server objects to the request itself, and may take it without its extras."""


def storable(text: str) -> str:
    """Text without the control codes and lone surrogates that JSON can carry and files cannot."""
    return _UNSTORABLE.sub("", text)


def parse_body(content: bytes) -> Json:
    try:
        return _object(json.loads(content.decode("utf-8-sig", "replace"), strict=False))
    except (ValueError, RecursionError):
        return {}


def read_response(
    status: int, body: Json, retry_after: str | None, endpoint: Endpoint, model: str
) -> Completion | Fault:
    choices = body.get("choices")
    choice = _object(choices[0] if isinstance(choices, list) and choices else None)
    error = body.get("error") or choice.get("error")
    succeeded = 200 <= status < 300
    if succeeded and choice and not error and choice.get("finish_reason") != "error":
        message = _object(choice.get("message"))
        return Completion(
            _text(message.get("content")),
            _text(message.get("reasoning") or message.get("reasoning_content")),
            cut_off=choice.get("finish_reason") == "length",
            calls=_tool_calls(message.get("tool_calls")),
            signatures=_signatures(message, "reasoning_details", "reasoning_content"),
        )
    if succeeded:
        # A failure after the headers were sent still arrives as 200, with its real status inside.
        code = _object(error).get("code")
        status = code if type(code) is int and 400 <= code < 600 else 502
    said = _said(error or body.get("message") or body.get("detail"), endpoint)
    return _fault(status, said, _seconds(retry_after), succeeded, endpoint, model)


def count(usage: Json, *path: str) -> int | None:
    """A count of tokens, if the server gave one that can be believed."""
    for key in path[:-1]:
        usage = _object(usage.get(key))
    value = usage.get(path[-1])
    return value if type(value) is int and 0 <= value < 10**8 else None


def reported_cost(usage: Json) -> float | None:
    cost: Any = usage.get("cost")
    return float(cost) if type(cost) in (int, float) and 0 <= cost < 1e6 else None


def usage_of(body: Json) -> Json:
    return _object(body.get("usage"))


def _fault(
    status: int, said: str, wait: float | None, begun: bool, endpoint: Endpoint, model: str
) -> Fault:
    detail = f"HTTP {status}: {said or 'no completion'}"
    if status == 403 and _MODERATED.search(said):
        return Fault("HTTP 403: the provider's moderation refused the prompt", None)
    # What a server says of a key or an account is the operator's, and the log is the soul owner's.
    if status in (401, 403):
        setting = "OPENROUTER_API_KEY" if endpoint.is_openrouter else "OVERFISHED_LLM_API_KEY"
        cure = f"The model server refused the key (HTTP {status}). Check {setting}."
        return Fault(f"HTTP {status}", Trouble("key", cure, lasting=True))
    if status == 402:
        cure = "The model account is out of credit. Add credit, or raise the key's limit."
        passing = wait is not None
        return Fault("HTTP 402", Trouble("credit", cure, not passing), retry=passing, wait=wait)
    # OpenRouter says this with a 404, and llama.cpp with a 500.
    if _NO_TOOLS.search(said):
        cure = f"{model} takes no tool calls. Set the dial llm.tools to false."
        return Fault(detail, Trouble("model", cure), billed=begun, rejected=True)
    if status in (408, 409, 429) or status >= 500:
        state = "is limiting requests" if status == 429 else "is failing"
        trouble = Trouble(
            "unreachable", f"The model server {state} (HTTP {status}). {FALLING_BACK}"
        )
        billed = begun or status not in (409, 429, 503)
        return Fault(detail, trouble, retry=True, wait=wait, billed=billed)
    trouble, rejected = _objection(status, said, endpoint, model)
    return Fault(detail, trouble, billed=begun, rejected=rejected)


def _objection(status: int, said: str, endpoint: Endpoint, model: str) -> tuple[Trouble, bool]:
    """The trouble behind any other status, and whether a plainer request might be taken."""
    if status < 400 or status == 405:
        cure = f"No model server is at that address (HTTP {status}). Check OVERFISHED_LLM_BASE_URL."
        return Trouble("unreachable", cure, lasting=True), False
    if status == 404 or _UNKNOWN_MODEL.search(said):
        cure = "Check OVERFISHED_LLM_MODEL" if endpoint.model else "Check the soul's #! line"
        if not endpoint.is_openrouter:
            cure += ", and that OVERFISHED_LLM_BASE_URL ends as the server expects (often /v1)"
        return Trouble("model", f"The server does not offer {model}. {cure}.", lasting=True), False
    if status == 413 or _TOO_LONG.search(said):
        cure = (
            "Shorten the soul or its playbook, or lower llm.max_output_tokens or the history dials."
        )
        return Trouble("model", f"The prompt is too long for {model}. {cure}"), False
    cure = "The seat's log has its reason. Check the llm dials, or choose another model."
    message = f"The server rejects requests for {model} (HTTP {status}). {cure}"
    return Trouble("model", message, lasting=True), True


def _said(error: Any, endpoint: Endpoint) -> str:
    """The server's own words. OpenRouter passes a provider's on in `metadata`."""
    parts = [error]
    if isinstance(error, dict):
        metadata = _object(error.get("metadata"))
        parts = [error.get(key) for key in ("message", "param", "code")]
        parts += [metadata.get(key) for key in ("error_type", "raw")]
    elif isinstance(error, list):
        parts = [f"{_object(each).get('loc')} {_object(each).get('msg')}" for each in error[:5]]
    said = " ".join(part for part in parts if isinstance(part, str))
    if endpoint.api_key:
        said = said.replace(endpoint.api_key, "[key]")
    return shorten(one_line(said[:2000]), 500)


def _text(content: Any) -> str:
    """Content, whole or in parts. Parts of other types, such as reasoning, are no answer."""
    if not isinstance(content, list):
        return storable(content) if isinstance(content, str) else ""
    parts = [{"text": part} if isinstance(part, str) else _object(part) for part in content]
    texts = [
        part.get("text") for part in parts if part.get("type") in (None, "text", "output_text")
    ]
    return storable("".join(text for text in texts if isinstance(text, str)))


def _tool_calls(given: Any) -> tuple[ToolCall, ...]:
    calls = []
    for number, each in enumerate(given[:MOST_CALLS_A_REPLY] if isinstance(given, list) else ()):
        call = _object(each)
        function = _object(call.get("function"))
        name = re.sub(r"[^\w-]", "_", _text(function.get("name")).strip()[:64], flags=re.ASCII)
        calls.append(
            ToolCall(
                _text(call.get("id")) or f"call{number:05}",
                name or "_",
                _arguments(function.get("arguments")),
                _signatures(call, "extra_content"),
            )
        )
    return tuple(calls)


def _arguments(given: Any) -> Json | None:
    """They should be JSON in a string, but some servers send the object itself."""
    try:
        arguments = json.loads(given or "{}", strict=False) if isinstance(given, str) else given
    except (ValueError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) and _can_be_sent(arguments) else None


def _signatures(part: Json, *keys: str) -> Json:
    return {key: part[key] for key in keys if part.get(key) and _can_be_sent(part[key])}


def _can_be_sent(value: object) -> bool:
    try:
        return bool(json.dumps(value, allow_nan=False, ensure_ascii=False).encode())
    except (ValueError, RecursionError):
        return False


def _seconds(retry_after: str | None) -> float | None:
    try:
        seconds = float(retry_after or "")
    except ValueError:
        return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None


def _object(value: Any) -> Json:
    return value if isinstance(value, dict) else {}
