import pytest

from cardrules.numbered import numbered_deck
from games.models import Attempt, Origin
from leaderboards.models import Submission
from play.finishing import finish_attempt, take_steps
from play.starting import enter_challenge
from play.transcripts import submit_transcript
from players.models import Player
from players.registration import create_guest
from players.tokens import issue_token
from staff.models import Plan
from tests.staff.helpers import ROW, cards_in, day, pool_deal, signed_in
from tests.support.league import add_results, make_challenge, make_deal

pytestmark = pytest.mark.django_db

SECRET_STOCKS = [("accordion-dealt", 1), ("golf", 36)]  # and the cards that start face up


def test_looking_at_a_deal_is_a_choice_that_costs_the_rank(curator, clock):
    unseen, seen = make_challenge(days_ahead=1), make_challenge("accordion-strict", days_ahead=1)
    assert not cards_in(curator.read(f"deals/{unseen.deal_id}/"))
    assert len(cards_in(curator.send(f"deals/{seen.deal_id}/"))) == 52

    clock.move_to(seen.opens_at)
    assert submit_transcript(curator.player, unseen, []).ranked
    assert not submit_transcript(curator.player, seen, []).ranked


@pytest.mark.parametrize(
    ("ruleset", "days_ahead", "ranks"), [(ROW, 0, True), (ROW, 1, False), ("golf", 0, False)]
)
def test_typing_a_used_deck_costs_the_rank_only_if_it_is_secret(
    curator, ruleset, days_ahead, ranks
):
    deal = make_challenge(ruleset, days_ahead=days_ahead).deal
    cards = " ".join(deal.deck)
    page = curator.send("enter/", ruleset=ruleset, text=cards)
    assert "never used twice" in page
    assert ("will not rank" not in page) == ranks
    curator.send("plans/", text=f"date,ruleset,deck\n{day(3)},{ruleset},{cards}")
    assert deal.seen_by.exists() != ranks


def test_a_closed_deal_is_shown_freely(moderator):
    deal = make_challenge("accordion-dealt", days_ahead=-2).deal
    assert len(cards_in(moderator.read(f"deals/{deal.pk}/"))) == 52
    assert not deal.seen_by.exists()


def test_a_deck_number_is_as_secret_as_its_cards(curator, administrator):
    number = "987654321"
    curator.send("plans/", text=f"date,ruleset,deck\n{day(1)},{ROW},{number}")
    plan = f"plans/{Plan.objects.get().pk}/"
    curator.send(plan)
    deal = f"deals/{curator.player.deals_seen.get().pk}/"
    assert number in curator.read(deal)
    for path in (plan, deal, "pool/", "log/", "calendar/"):
        page = administrator.read(path)
        assert number not in page
        assert not cards_in(page)


def test_a_moderator_learns_nothing_of_a_future_deal(moderator):
    future = make_challenge(days_ahead=1, difficulty="expert")
    for deal in (future.deal, pool_deal()):
        moderator.read(f"deals/{deal.pk}/", 404)
        moderator.send(f"deals/{deal.pk}/", 404)
    moderator.read(f"boards/{day(1)}/{ROW}/", 404)
    moderator.read(f"moderate/void-challenge/{future.pk}/", 404)
    assert "expert" not in moderator.read("calendar/")


@pytest.mark.parametrize(("ruleset", "face_up"), SECRET_STOCKS)
def test_a_moderator_sees_no_secret_card_until_closing(moderator, clock, ruleset, face_up):
    challenge, player = make_challenge(ruleset), create_guest()
    attempt, _ = enter_challenge(player, challenge)
    for version in range(3):
        take_steps(player, attempt.pk, version, ["deal"])
    result = f"results/{finish_attempt(player, attempt.pk, 3).pk}/"

    for path in (result, f"deals/{challenge.deal_id}/"):
        assert not cards_in(moderator.read(path))
        assert "stays secret" in moderator.send(path, 403)
    clock.move_to(challenge.closes_at)
    assert cards_in(moderator.read(result)) == set(challenge.deal.deck[: face_up + 3])


def test_watching_a_replay_of_an_open_challenge_costs_the_rank(moderator):
    challenge, colleague = make_challenge(), signed_in("a colleague", "moderator")
    [result] = add_results(challenge, [0])
    assert not cards_in(colleague.read(f"results/{result.pk}/"))
    assert " ".join(result.moves) in moderator.send(f"results/{result.pk}/")

    assert submit_transcript(colleague.player, challenge, []).ranked
    assert not submit_transcript(moderator.player, challenge, result.moves).ranked


@pytest.mark.parametrize(("ruleset", "face_up"), SECRET_STOCKS)
def test_practice_has_no_deal_page_and_replays_only_what_was_dealt(administrator, ruleset, face_up):
    deal = make_deal(ruleset, numbered_deck(5), origin=Origin.PRACTICE)
    attempt = Attempt.objects.create(player=create_guest(), deal=deal)
    result = finish_attempt(attempt.player, attempt.pk, 0)
    administrator.read(f"deals/{deal.pk}/", 404)
    assert "No deal is waiting" in administrator.read("pool/")
    assert cards_in(administrator.read(f"results/{result.pk}/")) == set(deal.deck[:face_up])


def test_practice_on_the_deck_of_an_open_challenge_is_not_replayed(moderator):
    deal = make_deal(deck=make_challenge().deal.deck, origin=Origin.PRACTICE)
    result = Submission.objects.create(
        player=create_guest(), deal=deal, ranked=False, moves=deal.line, score=0
    )
    assert not cards_in(moderator.read(f"results/{result.pk}/"))


def test_a_players_page_has_no_hash(administrator):
    player = Player.objects.create_user("someone", "a password")
    token, _ = issue_token(player)
    page = administrator.get(f"/admin/players/{player.pk}/").content.decode()
    assert player.password not in page
    assert token.digest not in page
