"""Everything that a campaign can choose from, put together."""

from tracker import history, players, reports
from tracker.games import GAMES
from tracker.language.catalog import SystemCatalog
from tracker.systems import SYSTEMS
from tracker.systems.common.system import SYSTEM as COMMON
from tracker.systems.house import state as house_state
from tracker.systems.house.system import SYSTEM as HOUSE
from tracker.systems.prep import state as prep_state
from tracker.systems.prep.system import SYSTEM as PREP

CATALOG = SystemCatalog(
    [COMMON, PREP, HOUSE],
    SYSTEMS,
    GAMES,
    [history.SYSTEM, reports.SYSTEM, players.SYSTEM],
    stored=[prep_state, house_state],
)
