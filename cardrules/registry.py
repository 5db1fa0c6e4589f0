"""Every ruleset, by id. A released ruleset never changes its meaning."""

from cardrules.games import accordion, all_in_a_row
from cardrules.ruleset import Ruleset

RULESETS: dict[str, Ruleset] = {
    ruleset.id: ruleset for game in (accordion, all_in_a_row) for ruleset in game.RULESETS
}
