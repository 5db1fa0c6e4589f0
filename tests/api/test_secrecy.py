"""Nothing that leaves the server depends on an undealt card."""

import logging
import re
import secrets
from uuid import UUID

import pytest
from django.db import transaction

from cardrules.cards import FULL_DECK
from cardrules.registry import RULESETS
from games.models import Hint
from leaderboards.models import Review, Submission
from leaderboards.results.reviews import request_reviews
from tests.api.test_access import ROUTES
from tests.support.league import make_challenge, work

pytestmark = pytest.mark.django_db

# For each game, on an unshuffled deck: an opening, the cards that it shows, and moves to guess at.
GAMES = {
    "accordion": (["deal", "AD-AC", "deal"], 3, [f"{card}-AH" for card in FULL_DECK]),
    "golf": (["deal", "9C", "deal"], 38, FULL_DECK),
}
# What may differ: par and what follows from it, the commitment, and the ids and times of a run.
FREE = re.compile(
    r'"(par|par_proven|difficulty|commitment|points|spread|token|invite|\w*id|\w+_at|owner'
    r"|public_key|share_key"
    r'|submission|attempt|player)":("[^"]*"|\{[^}]*\}|[^,}]*)|Guest-\w+|\d+[,;][\d-]+ [\d:]+'
    r'|\d+\r\n|(?<=\n)\d+(?=,Guest)|\d+(?=,people)|cursor=\d+|"at":"[^"]*"'
    r'|"today":\d+'
)


@pytest.fixture(autouse=True)
def tokens_that_spell_no_card(monkeypatch):
    """Now and then a random token holds `-QD-`. In lower case it cannot, so no part of a reply
    has to be left out of the search for cards."""
    token_urlsafe = secrets.token_urlsafe
    monkeypatch.setattr(secrets, "token_urlsafe", lambda size: token_urlsafe(size).lower())


def everything_said(api, ruleset, deck):
    """Play, then call every route, during the game and after it."""
    challenge, player = make_challenge(ruleset, deck=deck, par=1, floor=1), api.guest()
    opening, seen, guesses = GAMES[challenge.rules.game]
    attempt = player.play(player.start(challenge), opening)
    group = player.post("/groups", {"name": "Ours"})
    ids = dict.fromkeys(["hint", "token", "hidden", "duel", "closed_result", "late_practice"], 0)
    ids |= {"today": challenge, "closed": challenge, "owner": player.id, "group": group["id"]}
    ids |= {"attempt": attempt["id"], "todays_result": 0, "match": 0, "place": 1}
    ids["cup"] = ids["share"] = UUID(int=0)
    ids |= {"event": UUID(int=0), "closed_race": UUID(int=0), "entrant": player.id}

    def call_every_route(version):
        requests = [(method, path, body) for method, path, body, _ in ROUTES[2:]]
        requests += [
            ("POST", "/attempts/{attempt}/moves", {"move": move}) for move in (*guesses, "deal")
        ]
        requests += [
            ("POST", "/attempts/{attempt}/steps", {"steps": ["deal", guesses[place], "undo"]})
            for place in (seen, -1)
        ]
        for method, path, body in requests:
            if (
                path in ("/tokens", "/me/codes", "/attempts", "/events", "/races")
                and method == "POST"
            ):
                continue  # none touches the challenge, and one is slow, the others random
            if path.startswith("/duels"):
                continue  # these need two players: see `test_a_duel_shows_no_undealt_card`
            if body == {"move": "deal"} and "deal" in attempt["legal_moves"]:
                continue  # this one is meant to show a card
            with transaction.atomic():
                body = body and body | {"version": version}
                response = player.send(method, path.format(**ids), body)
                transaction.set_rollback(True)
            yield method, path, response.status_code, response.text

    said = list(call_every_route(attempt["version"]))
    ids["todays_result"] = player.finish(attempt)["id"]
    request_reviews(Submission.objects.all())  # so that there are some to keep secret
    work(Submission, Review, Hint)
    attempt = player.start(challenge)
    ids["attempt"] = attempt["id"]
    said += call_every_route(attempt["version"])
    return said, [player.player["token"], challenge.salt, group["invite"]]


@pytest.mark.parametrize("ruleset", [each.id for each in RULESETS.values() if each.hidden_cards])
def test_decks_that_differ_only_in_undealt_cards_look_the_same(api, caplog, settings, ruleset):
    settings.THROTTLE = False  # every download is asked for many times over
    caplog.set_level(logging.INFO)
    _, seen, _ = GAMES[RULESETS[ruleset].game]
    shown, stock, runs = FULL_DECK[:seen], FULL_DECK[seen:], []
    for undealt in (stock, stock[::-1]):
        with transaction.atomic():
            said, private = everything_said(api, ruleset, shown + undealt)
            transaction.set_rollback(True)
        runs.append([(*request, FREE.sub("", text)) for *request, text in said])

        replies = " ".join(text for *_, status, text in said if status < 400)
        assert set(re.findall(r"\b[A2-9TJQK][CDHS]\b", replies)) == set(shown)
        logged = "\n".join(str(vars(record)) for record in caplog.records)
        assert "/moves" in logged
        assert not [secret for secret in private if secret in logged]
        assert not re.findall(rf"\b({'|'.join(undealt)})\b", logged)
    assert runs[0] == runs[1]
