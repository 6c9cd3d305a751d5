"""Everything that a campaign can choose from, put together."""

from tracker import history, reports
from tracker.games import GAMES
from tracker.language.catalog import SystemCatalog
from tracker.systems import SYSTEMS
from tracker.systems.common.system import SYSTEM as COMMON

CATALOG = SystemCatalog([COMMON], SYSTEMS, GAMES, [history.SYSTEM, reports.SYSTEM])
