import json
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.clients.web.visitor import PATIENCE_MS, Visitor
from tests.support.api import Api
from tests.support.browser import chromium
from tests.support.servers import wait_for

expect.set_options(timeout=PATIENCE_MS)

# Gives yesterday a closed challenge with 30 results, and one still in its grace period with two
# ties of 26. Voids a result of today's, and tells the solver's lines for today.
PREPARE = """
import json
import random
import secrets
from datetime import timedelta
from django.utils import timezone
from cardrules.registry import RULESETS
from cardrules.replay import replay
from games.schedule import fill_gap
from leaderboards.queues import VERIFY
from players.registration import create_guest
from players.tokens import issue_token

secrets.token_bytes = random.Random(1).randbytes  # the same deals in every run
today = timezone.localdate()
yesterday = today - timedelta(days=1)


def yesterdays(ruleset, grace):
    found = Challenge.objects.filter(date=yesterday, ruleset=ruleset)
    if not found:
        fill_gap(yesterday, RULESETS[ruleset])
    found.update(closes_at=found.get().ends_at + grace)  # at whatever hour the tests run
    return found.get()


challenge = yesterdays("all-in-a-row", timedelta(0))
in_grace = yesterdays("all-in-a-row-line", timedelta(days=2))
line = challenge.deal.line


def result(game, on=challenge, **fields):
    return Submission.objects.create(
        player=create_guest(), deal=on.deal, challenge=on, ranked=True,
        moves=game.moves, score=game.score, submitted_at=on.opens_at, **fields,
    )


def opening(on, ply):
    return replay(on.rules, on.deal.deck, on.deal.line[:ply])


def identity(player):
    return {"id": player.pk, "name": player.name, "guest": True, "token": issue_token(player)[1]}


def dead_ends():
    for ply in range(len(line)):
        game = opening(challenge, ply)
        while moves := game.position.legal_moves():
            game = game.play(moves[-1])
        yield game


*_, runner_up, _ = [result(opening(challenge, ply)) for ply in range(23, 52)]
lost = result(max(dead_ends(), key=lambda game: game.score))
tied = [result(opening(in_grace, ply), in_grace) for ply in [2] * 26 + [1] * 26]
dailies = Challenge.objects.daily().filter(date=today)  # the rounds of events have dates too
todays = dailies.get(ruleset="all-in-a-row")
voided = result(opening(todays, 1), todays, status="void")
VERIFY.enqueue()
print(json.dumps({
    "today": str(today),
    "yesterday": str(yesterday),
    "closed": challenge.slug,
    "lost_game": lost.pk,
    "loser": identity(lost.player),
    "runner_up": identity(runner_up.player),
    "in_grace": in_grace.slug,
    "first_in_tie": identity(tied[0].player),
    "last_in_tie": identity(tied[-1].player),
    "voided": identity(voided.player),
    "lines": {each.ruleset: each.deal.line for each in dailies},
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


@pytest.fixture
def anonymous(embedded_service):
    return embedded_service.api()


@pytest.fixture
def loser(embedded_service, league):
    """The player who came last yesterday, once every result is on the board."""
    player = Api(embedded_service.http, league.loser)
    wait_for(lambda: player.get(f"/submissions/{league.lost_game}")["rank"], seconds=120)
    return player
