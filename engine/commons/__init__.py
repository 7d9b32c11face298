"""Commons: only the richest wins, and only if the fishery survives."""

from engine.commons.game import Commons

__all__ = ["Commons"]
