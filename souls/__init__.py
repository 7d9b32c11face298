"""Players that are not people: soul files, scripts, and models behind an OpenAI-style server."""

from souls.cast import load_soul
from souls.file import Soul, read_soul
from souls.scripts import script_for

__all__ = ["Soul", "load_soul", "read_soul", "script_for"]
