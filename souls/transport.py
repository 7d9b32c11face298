"""The HTTP of a model call, over one pool of connections."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from urllib.parse import urlsplit

import httpx

from engine.errors import Refusal
from engine.events import Json
from souls.completion import Completion
from souls.request import Endpoint
from souls.response import FALLING_BACK, Fault, parse_body, read_response, usage_of
from souls.trouble import Trouble

MOST_RESPONSE_BYTES = 2_000_000

_MOST_IDLE_LINES = 128


class Transport:
    """A pool of lines, each with one connection that is kept alive.

    httpx's own pool scans all its connections for each of them at every request, which with
    hundreds of seats holds the event loop for seconds.
    """

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._url = f"{endpoint.base_url.rstrip('/')}/chat/completions"
        # Compression is declined, so that the bound on a response is a bound on memory.
        headers = {"Accept-Encoding": "identity"}
        if endpoint.api_key:
            headers["Authorization"] = f"Bearer {endpoint.api_key}"
        local = urlsplit(endpoint.base_url).hostname in ("localhost", "127.0.0.1", "::1")
        self._connect = partial(
            httpx.AsyncClient,
            headers=headers,
            timeout=None,
            verify=httpx.create_ssl_context(),
            trust_env=not local,
        )
        try:
            self._idle = [self._connect()]
        except (ValueError, ImportError, httpx.InvalidURL):
            raise Refusal(
                "The proxy in HTTPS_PROXY, HTTP_PROXY or ALL_PROXY cannot be used for model calls. "
                "Name an http:// proxy, or unset it."
            ) from None
        self._most_idle = _MOST_IDLE_LINES

    async def aclose(self) -> None:
        """Close the idle lines now, and each busy one when its call ends."""
        self._most_idle = 0
        while self._idle:
            await self._idle.pop().aclose()

    async def post(self, request: Json) -> tuple[Completion | Fault, Json]:
        """What came of a chat completion, and the usage reported. The caller bounds the time."""
        content = bytearray()
        try:
            async with (
                self._line() as line,
                line.stream("POST", self._url, json=request) as response,
            ):
                async for chunk in response.aiter_bytes():
                    content += chunk
                    if len(content) > MOST_RESPONSE_BYTES:
                        raise httpx.DecodingError("too large")
        except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
            return _broken(error, self._endpoint), {}
        body, wait = parse_body(bytes(content)), response.headers.get("Retry-After")
        outcome = read_response(response.status_code, body, wait, self._endpoint, request["model"])
        return outcome, usage_of(body)

    @asynccontextmanager
    async def _line(self) -> AsyncIterator[httpx.AsyncClient]:
        line = self._idle.pop() if self._idle else self._connect()
        try:
            yield line
        finally:
            if len(self._idle) < self._most_idle:
                self._idle.append(line)
            else:
                await line.aclose()


def _broken(error: Exception, endpoint: Endpoint) -> Fault:
    """Only the error's type is kept: its text may quote the address or a header."""
    detail = type(error).__name__
    if isinstance(error, httpx.ReadError | httpx.RemoteProtocolError | httpx.DecodingError):
        message = f"The model server's answer was broken off or unreadable. {FALLING_BACK}"
        return Fault(detail, Trouble("unreachable", message), retry=True, billed=True)
    cure = "Check that it is running, and OVERFISHED_LLM_BASE_URL."
    if endpoint.is_openrouter:
        cure = "Check this machine's connection."
    message = f"The model server cannot be reached. {cure}"
    return Fault(detail, Trouble("unreachable", message, lasting=True), retry=True)
