"""Random play over a bad connection. What is shown and what is stored must agree."""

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
# Once no tap is waiting for a reply.
READ_TABLE = """() => document.querySelector(".card") && !document.querySelector(".waiting") && {
  score: Number(document.querySelector(".score dd").textContent),
  cards: [...document.querySelectorAll(".card:not([inert])")].map((card) => card.dataset.card),
  outdated: Boolean(document.querySelector(".play.outdated")),
  refused: Boolean(document.querySelector(".message .caution[aria-hidden]")),
}"""


class Walk:
    """Plays in the browser and, with the rules, every action that the table does not refuse."""

    def __init__(self, visitor, ruleset, seed):
        self.visitor, self.page, self.random = visitor, visitor.page, random.Random(seed)
        self.network = Network(visitor)
        self.game = self.best = replay(RULESETS[ruleset], RULESETS[ruleset].numbered_deck(seed), [])
        visitor.open(f"/practice/{ruleset}/{seed}")
        self.attempt = f"/attempts/{visitor.game()['id']}"
        self.address = self.page.url

    def step(self):
        weights = {self.move: 12, self.undo: 4, self.restart: 1, self.change_network: 4}
        weights |= {self.reload: 1, self.leave_and_return: 1}
        [action] = self.random.choices(list(weights), list(weights.values()))
        action()
        self.best = min(self.best, self.game, key=lambda game: game.score)
        self.check_table()

    def table(self):
        return self.page.wait_for_function(READ_TABLE).json_value()

    def check_table(self):
        table, position = self.table(), self.game.position.view()
        if table["outdated"]:
            return
        cards = [card for card in table["cards"] if card != "stock"]
        expected = [stack["top"] for stack in position.get("stacks", [])]
        expected += [card for column in position.get("columns", []) for card in column]
        if "unseen" in cards:
            expected[-1] = "unseen"
        assert (table["score"], sorted(cards)) == (self.game.score, sorted(expected))

    def move(self):
        shown = set(self.table()["cards"])
        legal = self.game.position.legal_moves()
        if not (moves := [move for move in legal if shown.issuperset(cards_to_tap(move))]):
            return self.undo()
        move = self.random.choice(moves)
        for card in cards_to_tap(move):
            self.visitor.card(card).press("Enter")
            if (table := self.table())["refused"]:
                return None
        assert not table["outdated"]
        self.game = self.game.play(move)
        return None

    def undo(self):
        self.page.keyboard.press("z")
        if not self.table()["refused"]:
            self.game = self.game.undo()

    def restart(self):
        button = self.page.locator('.tool.restart[aria-disabled="false"]')
        if button.count():
            button.press("Enter")
            while not self.table()["refused"] and self.game.can_undo:
                self.game = self.game.undo()

    def change_network(self):
        if self.network.fault:
            self.mend()
        else:
            self.network.fail(self.random.choice(Network.FAULTS))

    def mend(self):
        self.network.mend()
        self.page.evaluate("dispatchEvent(new Event('online'))")  # cuts short the wait to retry

    def let_pages_load(self):
        if self.network.fault == "offline":
            self.network.fail("lost request")

    def reload(self):
        self.let_pages_load()
        self.visitor.open(self.address)

    def leave_and_return(self):
        self.let_pages_load()
        self.visitor.follow("Back")
        self.change_network()
        self.let_pages_load()
        self.page.go_back()
        expect(self.page.locator(".play")).to_be_visible()

    def finish(self):
        """Gives the score that the player confirmed."""
        if self.table()["outdated"]:
            self.mend()
            expect(self.page.locator(".play.outdated")).to_have_count(0)
        self.network.fail(self.random.choice(Network.FAULTS))
        self.visitor.press("Finish")
        question = self.page.get_by_role("dialog").inner_text()
        self.visitor.press("Finish")
        self.visitor.sees_message("Finishing with")
        self.mend()
        return int(re.search(r"Your (?:score is|best so far:) (\d+)", question)[1])


@pytest.mark.parametrize(
    ("ruleset", "seed"),
    [
        ("accordion", 1),
        ("accordion-dealt", 2),
        ("all-in-a-row", 3),
        ("all-in-a-row", 4),
        ("golf", 5),
    ],
)
def test_what_is_shown_is_what_is_stored(visitor, ruleset, seed):
    walk = Walk(visitor, ruleset, seed)
    for _ in range(STEPS):
        walk.step()
    confirmed = walk.finish()

    expect(visitor.page.locator(".big-score b")).to_have_text(str(confirmed))
    stored = visitor.api.get(walk.attempt)
    counted = min(walk.game, walk.best, key=lambda game: game.score)
    assert (stored["moves"], stored["score"]) == (list(counted.moves), confirmed)
