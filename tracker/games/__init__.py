"""The games. A new one is a folder here, and a line in this list."""

from tracker.games.eclipse_phase import state as eclipse_phase
from tracker.games.gamma_world import state as gamma_world
from tracker.language.catalog import Installed

GAMES = (
    Installed(
        "gamma-world",
        "d20 Modern, with nanotech",
        f"{__name__}.gamma_world",
        gamma_world,
        ("nanotech",),
    ),
    Installed(
        "eclipse-phase",
        "second edition, with swarms",
        f"{__name__}.eclipse_phase",
        eclipse_phase,
        ("swarms",),
    ),
    Installed(
        "aberrant",
        "d10 pools, with gadgets and devices",
        f"{__name__}.aberrant",
        None,
        ("gadgets", "devices"),
    ),
    Installed(
        "nanomancy", "d12 checks, with nanomancy", f"{__name__}.nanomancy", None, ("nanomancy",)
    ),
    Installed("plain", "d20 checks and nothing else, for any other game", f"{__name__}.plain"),
)
