"""Every ruleset, by id. A released ruleset never changes its meaning."""

from cardrules.games import accordion, all_in_a_row, black_hole, golf
from cardrules.ruleset import Ruleset

_GAMES = accordion, all_in_a_row, black_hole, golf

RULESETS: dict[str, Ruleset] = {ruleset.id: ruleset for game in _GAMES for ruleset in game.RULESETS}
