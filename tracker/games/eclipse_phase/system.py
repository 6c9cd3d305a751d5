"""What this game declares."""

from dataclasses import replace

from tracker.games.plain.system import SYSTEM as PLAIN

SYSTEM = replace(PLAIN, name="eclipse-phase")
