"""Commons' scripts."""

from souls.scripts.commons.archetypes import adaptive, aggressive, conservative, random
from souls.scripts.strategy import Strategy

STRATEGIES = {
    "aggressive": Strategy(aggressive),
    "conservative": Strategy(conservative),
    "adaptive": Strategy(adaptive),
    "random": Strategy(random),
}
