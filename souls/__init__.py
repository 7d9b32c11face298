"""Players that are not people: soul files, scripts, and models behind an OpenAI-style server."""

from souls.budget import Budget, Call
from souls.cast import load_soul
from souls.client import Endpoint, ModelClient
from souls.file import Soul, read_soul
from souls.mind import Decision, Mind
from souls.patience import Patience, Stance
from souls.playbook import MAX_PLAYBOOK_BYTES, Debrief, Rewrite, debrief, read_playbook, rewrite
from souls.scripts import script_for
from souls.trouble import Trouble

__all__ = [
    "MAX_PLAYBOOK_BYTES",
    "Budget",
    "Call",
    "Debrief",
    "Decision",
    "Endpoint",
    "Mind",
    "ModelClient",
    "Patience",
    "Rewrite",
    "Soul",
    "Stance",
    "Trouble",
    "debrief",
    "load_soul",
    "read_playbook",
    "read_soul",
    "rewrite",
    "script_for",
]
