import pytest

from cardrules import solver
from cardrules.replay import replay
from games.models import Deal
from leaderboards.models import Review, Submission
from leaderboards.results.reviews import Step, summarise, turning_point
from tests.support.league import make_challenge, make_deal, work

pytestmark = pytest.mark.django_db


def review_of(player, result):
    work(Submission, Deal)
    player.get(f"/submissions/{result['id']}/review")
    work(Review)
    return player.get(f"/submissions/{result['id']}/review")


def blunder(challenge):
    """The solver's line up to the first move that has a losing alternative, then that."""
    deal = challenge.deal
    for ply, position in enumerate(replay(deal.rules, deal.deck, deal.line).positions):
        for move in position.legal_moves():
            moves = (*deal.line[:ply], move)
            if ply >= 5 and solver.solve(deal.rules, deal.deck, moves).low > deal.par:
                return moves
    raise AssertionError("every line wins")


def test_the_review_names_the_losing_move_and_later_a_better_one(api, player, clock):
    challenge = make_challenge()
    moves = blunder(challenge)
    result = player.submit(challenge, moves)
    assert player.get(f"/submissions/{result['id']}/review")["status"] == "pending"

    review = review_of(player, result)
    *sound, lost = review["moves"]
    assert {(move["best_low"], move["best_high"], move["lost_ground"]) for move in sound} == {
        (0, 0, False)
    }
    assert lost["best_low"] == lost["best_high"] > 0
    assert lost["lost_ground"]
    assert "better" not in lost
    summary = f"Move {len(moves)}, {moves[-1]}, is where a win was lost."
    assert review["turning_point"]["summary"] == summary
    api.get(f"/submissions/{result['id']}/replay", expect=404)

    clock.move_to(challenge.closes_at)
    better = review_of(api, result)["moves"][-1]["better"]
    assert solver.solve(challenge.rules, challenge.deal.deck, (*moves[:-1], better)).high == 0
    assert api.get(f"/submissions/{result['id']}/replay")["moves"] == list(moves)


def test_a_transcript_is_reviewed_when_first_asked_for_and_a_game_at_the_table_at_once(api):
    challenge, poster, player = make_challenge(), api.guest(), api.guest()
    posted = poster.submit(challenge, challenge.deal.line[:3])
    played = player.finish(player.play(player.start(challenge), challenge.deal.line[:4]))
    work(Submission, Review)
    assert Review.objects.count() == 1
    assert player.get(f"/submissions/{played['id']}/review")["status"] == "ready"

    asked = poster.get(f"/submissions/{posted['id']}/review")
    assert (asked["status"], asked["failed"]) == ("pending", False)
    work(Review)
    assert len(poster.get(f"/submissions/{posted['id']}/review")["moves"]) == 3


def test_identical_transcripts_share_a_review(api):
    challenge = make_challenge()
    players = [api.guest(), api.guest()]
    first, second = (review_of(p, p.submit(challenge, challenge.deal.line[:4])) for p in players)
    assert first == second
    assert Review.objects.count() == 1


def test_a_second_game_on_an_open_challenge_is_not_reviewed_until_it_closes(player, clock):
    challenge = make_challenge()
    moves = challenge.deal.line[:4]
    assert review_of(player, player.submit(challenge, moves))["status"] == "ready"
    practice = player.finish(player.play(player.start(challenge), moves))
    sealed = review_of(player, practice)
    assert (sealed["status"], sealed["moves"], sealed["available"]) == ("pending", [], False)
    clock.move_to(challenge.closes_at)
    assert len(review_of(player, practice)["moves"]) == 4


@pytest.mark.parametrize("ruleset", ["accordion-idle-year", "golf"])
def test_secret_cards_are_reviewed_after_closing_with_hindsight(player, clock, ruleset):
    challenge = make_challenge(ruleset)
    result = player.finish(player.play(player.start(challenge), ["deal"]))
    sealed = review_of(player, result)
    assert (sealed["status"], sealed["moves"], sealed["turning_point"]) == ("pending", [], None)
    clock.move_to(challenge.closes_at)
    review = player.get(f"/submissions/{result['id']}/review")  # no worker is needed now
    assert (review["status"], review["hindsight"]) == ("ready", True)


def test_practice_gets_its_better_moves_at_once(player):
    attempt = player.post("/attempts", {"ruleset": "all-in-a-row", "number": 24})
    while attempt["legal_moves"]:
        attempt = player.play(attempt, attempt["legal_moves"][:1])
    moves = review_of(player, player.finish(attempt))["moves"]
    assert ["better" in move for move in moves] == [move["lost_ground"] for move in moves]
    assert any("better" in move for move in moves)


@pytest.mark.parametrize(
    ("bounds", "score", "summary"),
    [
        ([(1, 1), (1, 3), (2, 3)], 3, "A win was still there after move 1 and gone by move 3."),
        ([(1, 2), (2, 2)], 2, "A win was still there at the start and gone by move 2."),
        ([(1, 1), (1, 1)], 50, "A win was still there when the game was finished."),
        (
            [(1, 1), (1, 2)],
            50,
            "A win was still there after move 1. Beyond that nothing is proven.",
        ),
        ([(1, 1)], 1, "You found a win."),
    ],
)
def test_the_summary_says_only_what_is_proven(bounds, score, summary):
    steps = [Step("7D-7C", low, high, False, None) for low, high in bounds]
    game = Submission(deal=make_deal("accordion"), score=score, moves=("7D-7C",) * len(steps))
    assert summarise(game, 1, *turning_point(steps, par=1)) == summary
