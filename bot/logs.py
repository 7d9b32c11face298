"""The process log, from which secrets are struck out whoever writes them."""

import logging
import re
import sys
from types import TracebackType

from bot.settings import Settings

STRUCK = "[secret]"
_SHAPES = (
    # A webhook's or an interaction's token, in an address.
    r"((?:webhooks|interactions)(?:/|%2F)\d+(?:/|%2F))[\w.%-]+",
    r"(\b(?:webhook_)?token['\"]?(?:=|: ['\"]))[\w.-]+",
    r"(authorization\W{1,6}(?:bot|bearer|basic) )[\w.~+/=-]+",
    r"(://)[^/\s]+(?=@)",
    # A token of the rooms API.
    r"()of_[\w-]{32}(?![\w-])",
    # A seed. No id or time has so many digits.
    r"()(?<!\w)\d{30,}(?!\w)",
    # pydantic quotes what it refuses, which may be a snapshot or a notebook.
    r"(input_value=).*(?=, input_type=)",
)
_LEAST_UNMISTAKABLE_CHARS = 8


class Redactor(logging.Formatter):
    """A formatter and not a filter, because only a formatter sees a traceback's text."""

    def __init__(self, settings: Settings) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        given = (settings.discord_token, settings.openrouter_api_key, settings.llm_api_key)
        secrets = sorted((each.get_secret_value() for each in given if each), key=len, reverse=True)
        self._patterns = [
            *map(_pattern_of, secrets),
            *(re.compile(shape, re.IGNORECASE) for shape in _SHAPES),
        ]

    def format(self, record: logging.LogRecord) -> str:
        return self.redact(super().format(record))

    def redact(self, text: str) -> str:
        for pattern in self._patterns:
            text = pattern.sub(rf"\1{STRUCK}", text)
        return text


def start_logging(settings: Settings) -> None:
    """Libraries only warn: at lower levels they log whole payloads and SQL parameters."""
    handler = logging.StreamHandler()
    handler.setFormatter(Redactor(settings))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    for ours in ("bot", "souls"):
        logging.getLogger(ours).setLevel(settings.log_level)
    # These would otherwise go straight to stderr: so would the arguments of a malformed record.
    logging.raiseExceptions = False
    logging.captureWarnings(True)
    sys.excepthook = _log_crash


def _pattern_of(secret: str) -> re.Pattern[str]:
    """A local server's key may be a mere "x", which is not struck out of other words."""
    short = len(secret) < _LEAST_UNMISTAKABLE_CHARS
    return re.compile(rf"()(?<!\w){re.escape(secret)}(?!\w)" if short else f"(){re.escape(secret)}")


def _log_crash(
    kind: type[BaseException], error: BaseException, traceback: TracebackType | None
) -> None:
    logging.getLogger(__name__).critical("The bot crashed", exc_info=(kind, error, traceback))
