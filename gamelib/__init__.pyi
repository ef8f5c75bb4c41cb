from . import battle as battle
from . import dice as dice
from . import hammurabi as hammurabi
from . import rogue as rogue
from . import tiles as tiles
from .base.errors import BadFile as BadFile
from .base.errors import BotError as BotError
from .base.errors import IllegalMove as IllegalMove
from .base.files import data_path as data_path
from .core.bots import vectorized as vectorized
from .core.kind import Kind as Kind
from .core.luck import Luck as Luck
from .core.rules import BaseRules as BaseRules
from .core.rules import rule as rule
from .design.comparison import compare as compare
from .design.sweeps import sweep as sweep
from .design.tournaments import tournament as tournament
from .design.tuning import tune as tune
from .play.game import Game as Game
from .play.loading import load as load
from .simulation.conformance import check_game as check_game
from .simulation.runs import Runs as Runs
from .simulation.simulator import simulate as simulate
from .storage.profiles import current_profile as current_profile
from .storage.profiles import sign_in as sign_in
from .ui.sliders import explore as explore

__version__: str
