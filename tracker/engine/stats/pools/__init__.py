"""Changing any whole number on a sheet, by postings to its pool.

These look the holder up by id, so an outdated state is fine.
"""

from tracker.engine.state.things import is_player_character
from tracker.engine.stats.pools.opening import close, make_pool, pool_of, receiving
from tracker.engine.stats.pools.posting import afford, gain, post, spend
from tracker.engine.stats.pools.recovering import pool_words, recovery, reset, reset_all
from tracker.engine.stats.pools.setting import (
    assign_pool,
    correct,
    follow_trait,
    open_pool,
    read_balance,
    set_maximum,
)

__all__ = [
    "afford",
    "assign_pool",
    "close",
    "correct",
    "follow_trait",
    "gain",
    "is_player_character",
    "make_pool",
    "open_pool",
    "pool_of",
    "pool_words",
    "post",
    "read_balance",
    "receiving",
    "recovery",
    "reset",
    "reset_all",
    "set_maximum",
    "spend",
]
