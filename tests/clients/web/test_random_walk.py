"""Random play over a bad connection, or none. What is shown and what is stored must agree."""

import random
import re

import pytest
from playwright.sync_api import expect

from cardrules.registry import RULESETS
from cardrules.replay import replay
from tests.clients.web.network import Network
from tests.clients.web.visitor import cards_to_tap

pytestmark = pytest.mark.e2e

STEPS = 45
READ_TABLE = """() => document.querySelector(".card") && {
  score: Number(document.querySelector(".score dd").textContent),
  cards: [...document.querySelectorAll(".card:not([inert])")].map((card) => card.dataset.card),
}"""


class Walk:
    """Plays in the browser and with the rules. Only a secret card may hold the table up."""

    def __init__(self, visitor, ruleset, seed, is_offline):
        self.visitor, self.page, self.random = visitor, visitor.page, random.Random(seed)
        self.is_offline, self.line = is_offline, ()
        self.game = self.best = replay(RULESETS[ruleset], RULESETS[ruleset].numbered_deck(seed), [])
        visitor.open("/rules")
        self.page.wait_for_function("() => localStorage['patience.today']")
        self.network = Network(visitor, Network.WHOLE_API)
        if is_offline:
            self.network.fail("no league")
        visitor.open(f"/practice/{ruleset}/{seed}")
        self.address = self.page.url

    def step(self):
        weights = {self.move: 12, self.undo: 4, self.redo: 1, self.restart: 1, self.reload: 2}
        weights |= {self.leave_and_return: 1, self.visitor.hide: 2}
        weights |= {self.change_network: 0 if self.is_offline else 4}
        [action] = self.random.choices(list(weights), list(weights.values()))
        action()
        self.best = min(self.best, self.game, key=lambda game: game.score)
        self.check_table()

    def table(self):
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        return self.page.wait_for_function(READ_TABLE).json_value()

    def check_table(self):
        table, position = self.table(), self.game.position.view()
        cards = [card for card in table["cards"] if card != "stock"]
        expected = [stack["top"] for stack in position.get("stacks", [])]
        expected += [card for column in position.get("columns", []) for card in column]
        if "unseen" in cards:
            expected[-1] = "unseen"
        assert (table["score"], sorted(cards)) == (self.game.score, sorted(expected))

    def wait_for_card(self):
        """After a deal, which is the one step that needs the league."""
        if self.page.locator(".play.dealing").count():
            self.network.mend()
            expect(self.page.locator(".play.dealing")).to_have_count(0)

    def move(self):
        self.wait_for_card()
        if not (moves := self.game.position.legal_moves()):
            return self.undo()
        move = self.random.choice(moves)
        for card in cards_to_tap(move):
            self.visitor.card(card).press("Enter")
        self.go_to(self.game.play(move))
        return None

    def go_to(self, game):
        self.game = game
        if game.moves != self.line[: len(game.moves)]:
            self.line = game.moves

    def undo(self):
        self.page.keyboard.press("z")
        if self.game.can_undo:
            self.game = self.game.undo()

    def redo(self):
        self.page.keyboard.press("y")
        if len(self.line) > len(self.game.moves):
            self.game = self.game.play(self.line[len(self.game.moves)])

    def restart(self):
        button = self.page.locator(".tool.restart")
        if button.count() and self.game.can_undo:
            button.press("Enter")
            while self.game.can_undo:
                self.game = self.game.undo()

    def change_network(self):
        if self.network.fault:
            self.network.mend()
        else:
            self.network.fail(self.random.choice(Network.FAULTS))

    def let_pages_load(self):
        if self.network.fault == "offline":
            self.network.fail("no league")

    def reload(self):
        self.let_pages_load()
        self.visitor.open(self.address)

    def leave_and_return(self):
        self.let_pages_load()
        self.visitor.follow("Back")
        self.page.go_back()
        expect(self.page.locator(".play")).to_be_visible()

    def finish(self):
        """Gives the score that the player confirmed."""
        if not self.is_offline:
            self.network.fail(self.random.choice(Network.FAULTS))
        self.visitor.press("Finish")
        question = self.page.get_by_role("dialog").inner_text()
        self.visitor.press("Finish")
        self.visitor.sees_message("Finishing with")
        if self.is_offline:
            self.reload()
            self.visitor.sees_message("Finishing with")
        self.network.mend()
        return int(re.search(r"Your (?:score is|best so far:) (\d+)", question)[1])


@pytest.mark.parametrize(
    ("ruleset", "seed", "is_offline"),
    [
        ("accordion", 1, False),
        ("accordion-dealt", 2, False),
        ("all-in-a-row", 3, False),
        ("golf", 5, False),
        ("accordion", 6, True),
        ("black-hole", 7, True),
    ],
)
def test_what_is_shown_is_what_is_stored(visitor, ruleset, seed, is_offline):
    walk = Walk(visitor, ruleset, seed, is_offline)
    for _ in range(STEPS):
        walk.step()
    confirmed = walk.finish()

    expect(visitor.page.locator(".big-score b")).to_have_text(str(confirmed))
    [result] = visitor.api.get("/me/games")["results"]
    stored = visitor.api.get(f"/attempts/{result['attempt']}")
    counted = min(walk.game, walk.best, key=lambda game: game.score)
    assert (stored["moves"], stored["score"]) == (list(counted.moves), confirmed)
