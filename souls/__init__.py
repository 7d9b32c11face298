"""Players that are not people: soul files, scripts, and models behind an OpenAI-style server."""

from souls.budget import Budget, Call
from souls.cast import load_soul
from souls.client import Endpoint, ModelClient
from souls.file import Soul, read_soul
from souls.mind import Decision, Mind
from souls.patience import Patience, Stance
from souls.scripts import script_for
from souls.trouble import Trouble

__all__ = [
    "Budget",
    "Call",
    "Decision",
    "Endpoint",
    "Mind",
    "ModelClient",
    "Patience",
    "Soul",
    "Stance",
    "Trouble",
    "load_soul",
    "read_soul",
    "script_for",
]
