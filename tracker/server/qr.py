"""A link as a QR code for a terminal."""

from itertools import zip_longest

import segno

_QUIET_ZONE = 4


def qr_lines(url: str) -> list[str]:
    """Two rows of modules to a line. Show them black on white."""
    rows = list(segno.make_qr(url, error="l").matrix_iter(border=_QUIET_ZONE))
    return [
        "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip_longest(upper, lower, fillvalue=0))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=())
    ]
