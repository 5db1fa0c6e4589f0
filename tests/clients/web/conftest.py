import json
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.clients.web.visitor import PATIENCE_MS, Visitor
from tests.support.browser import chromium

expect.set_options(timeout=PATIENCE_MS)

# Gives yesterday a closed challenge with 30 results, and tells the solver's lines for today.
PREPARE = """
import json
from datetime import timedelta
from django.utils import timezone
from cardrules.registry import RULESETS
from cardrules.replay import replay
from common.doorbell import Bell
from games.schedule import fill_gap
from players.accounts import create_guest
from players.tokens import issue_token

today = timezone.localdate()
yesterday = today - timedelta(days=1)
closed = Challenge.objects.filter(date=yesterday, ruleset="all-in-a-row")
if not closed:
    fill_gap(yesterday, RULESETS["all-in-a-row"])
closed.update(closes_at=closed.get().ends_at)  # even if the tests run just after midnight
challenge = closed.get()
line = challenge.deal.line


def result(game):
    return Submission.objects.create(
        player=create_guest(), deal=challenge.deal, challenge=challenge, ranked=True,
        moves=game.moves, score=game.score, submitted_at=challenge.closes_at,
    )


def dead_ends():
    for ply in range(len(line)):
        game = replay(challenge.rules, challenge.deal.deck, line[:ply])
        while moves := game.position.legal_moves():
            game = game.play(moves[-1])
        yield game


for ply in range(23, 52):
    result(replay(challenge.rules, challenge.deal.deck, line[:ply]))
lost = result(max(dead_ends(), key=lambda game: game.score))
Bell.VERIFY.ring()
print(json.dumps({
    "today": str(today),
    "yesterday": str(yesterday),
    "closed": challenge.slug,
    "lost_game": lost.pk,
    "loser": {"id": lost.player.pk, "name": lost.player.name, "token": issue_token(lost.player)[1]},
    "lines": {each.ruleset: each.deal.line for each in Challenge.objects.filter(date=today)},
}))
"""


@pytest.fixture(scope="session")
def league(embedded_service):
    return SimpleNamespace(**json.loads(embedded_service.shell(PREPARE)))


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def arrive(browser, embedded_service):
    """Brings a visitor with a browser of their own. An error in their console fails the test."""
    visitors = []

    def bring(player=None, **options):
        visitors.append(Visitor(browser, embedded_service, player, **options))
        return visitors[-1]

    yield bring
    assert [error for visitor in visitors for error in visitor.leave()] == []


@pytest.fixture
def visitor(arrive):
    return arrive()
