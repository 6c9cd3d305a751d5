"""Lengths of game time, in whole seconds."""

import re
from functools import lru_cache

from tracker.errors import Refused

MINUTE, HOUR, DAY = 60, 3600, 86400
WEEK, MONTH, YEAR = 7 * DAY, 30 * DAY, 365 * DAY
MAX_YEARS = 1000

_UNITS = {
    spelling: seconds
    for seconds, spellings in {
        1: "s sec secs second seconds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours",
        DAY: "d day days",
        WEEK: "w wk wks week weeks",
        MONTH: "mo month months",
        YEAR: "y yr yrs year years",
    }.items()
    for spelling in spellings.split()
}
_PIECE = re.compile(r"\s*(\d{1,12})\s*([a-z]+)\s*", re.A)


@lru_cache(maxsize=512)
def read_duration(text: str, round_length: int) -> int:
    units = _UNITS | dict.fromkeys(("r", "round", "rounds"), round_length)
    spelled = " ".join(text.lower().split())
    pieces = _PIECE.findall(spelled)
    if spelled.startswith("-"):
        raise Refused(f"Time only runs forward, so {text} is no duration. To go back, use undo.")
    if not pieces or _PIECE.sub("", spelled) or any(unit not in units for _, unit in pieces):
        raise Refused(f'"{text[:40]}" is not a duration. Write it like 3r, 10m, 1h30m or 2 days.')
    seconds = sum(int(number) * units[unit] for number, unit in pieces)
    if seconds > MAX_YEARS * YEAR:
        raise Refused(f"{text} is over the limit of {MAX_YEARS:,} years.")
    return seconds


def span(seconds: int, most_units: int = 4) -> str:
    """Such as "1h 30m"."""
    pieces: list[str] = []
    for unit, length in (("d", DAY), ("h", HOUR), ("m", MINUTE), ("s", 1)):
        number, seconds = divmod(seconds, length)
        if number or pieces:
            pieces.append(f"{number}{unit}" if number else "")
    return " ".join(filter(None, pieces[:most_units])) or "0s"


def clock_face(now: int) -> str:
    day, rest = divmod(now, DAY)
    return f"Day {day + 1} {rest // HOUR:02}:{rest % HOUR // MINUTE:02}:{rest % MINUTE:02}"
