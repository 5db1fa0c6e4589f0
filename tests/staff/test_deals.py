"""Finding deals, entering them, and the deal page."""

import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from cardrules import solver
from cardrules.files.tokens import MAX_FILE_BYTES
from cardrules.numbered import numbered_deck
from cardrules.registry import RULESETS
from games.models import Deal
from staff import tasks
from staff.curation import search
from staff.models import Search
from tests.staff.helpers import ROW, cards_in, curate, on_day, pool_deal
from tests.support.league import add_results, make_challenge

pytestmark = pytest.mark.django_db

DECK = numbered_deck(24)
COLUMNS = "Foundations: -\n" + "\n".join(" ".join(DECK[column::13]) for column in range(13))


def find(client, **fields):
    asked = {"ruleset": ROW, "wanted": 3, "easiest": "easy", "hardest": "expert"}
    return client.send("find/", **asked | fields)


def test_a_search_shows_progress_and_fills_the_pool(curator):
    assert "Found 0 of 3" in find(curator, lowest_par=1, highest_par=3, easiest="medium")
    path = f"find/{Search.objects.get().pk}/"
    tasks.search_for_deals()
    assert "Searching" in curator.read(path)
    curate()

    assert "Done Found 3 of 3" in curator.read(path)
    assert Deal.objects.count() == 3
    for deal in Deal.objects.all():
        assert deal.par in (1, 2, 3)
        assert deal.difficulty != "easy"
        assert f"Deal {deal.pk} " in curator.read("pool/")
        assert not deal.seen_by.exists()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"ruleset": "accordion", "highest_par": 0}, "No Accordion deal has a par below 1"),
        ({"lowest_par": 5, "highest_par": 2}, "lowest par is above the highest"),
        ({"easiest": "hard", "hardest": "easy"}, "harder than the hardest"),
        ({"wanted": 101}, "less than or equal to 100"),
    ],
)
def test_a_plainly_impossible_search_is_refused_at_once(curator, fields, cause):
    assert cause in find(curator, **fields)
    assert not Search.objects.exists()


def test_a_fruitless_search_ends_with_advice(curator, monkeypatch):
    monkeypatch.setattr(search, "GIVE_UP_SECONDS", 0)
    monkeypatch.setattr(search, "GIVE_UP_DECKS", 1)
    find(curator, ruleset="all-in-a-row-strict", highest_par=0)
    curate()
    assert "very rare or do not exist" in curator.read(f"find/{Search.objects.get().pk}/")


def test_a_stopped_search_takes_no_late_find(curator):
    find(curator)
    leased = Search.objects.get()
    assert "Stopped" in curator.send(f"find/{leased.pk}/")
    search.search_a_while(leased)
    assert not Deal.objects.exists()
    assert Search.objects.get().due_at is None


def test_a_search_that_keeps_failing_says_so(curator, clock, monkeypatch):
    monkeypatch.setattr(solver, "find_deal", lambda *_, **__: 1 / 0)
    find(curator)
    for _ in range(6):
        tasks.search_for_deals()
        clock.shift(timedelta(seconds=5))
    assert "kept failing" in curator.read(f"find/{Search.objects.get().pk}/")


@pytest.mark.parametrize(
    ("source", "reading"),
    [
        ({"text": ", ".join(DECK).lower().replace("t", "10")}, "Read in dealing order"),
        ({"text": json.dumps({"deck": DECK})}, "Read in dealing order"),
        ({"file": COLUMNS.encode("utf-16")}, "Read as columns"),
        ({"number": 24}, "Numbered decks are public"),
        ({"number": 24, "ruleset": "all-in-a-row-line"}, "ends within a few moves"),
    ],
)
def test_the_preview_says_how_it_read_the_deck_and_saves_nothing(curator, source, reading):
    if "file" in source:
        source = {"file": SimpleUploadedFile("deal.txt", source["file"])}
    page = curator.send("enter/", **{"ruleset": ROW} | source)
    assert reading in page
    assert " ".join(DECK) in page
    assert not Deal.objects.exists()


@pytest.mark.parametrize("ruleset", ["black-hole", "golf"])
def test_a_board_file_is_previewed_as_it_lies_and_enters_the_pool(curator, ruleset):
    rules = RULESETS[ruleset]
    deck = rules.numbered_deck(1)
    table = rules.start(deck).view()
    talon = [f"Talon: {' '.join(deck[36:])}"] if "stock" in table else []
    lines = [*talon, f"Foundations: {table['waste'][0]}", *map(" ".join, table["columns"])]
    board = SimpleUploadedFile("1.board", "\r\n".join(lines).encode())
    page = curator.send("enter/", ruleset=ruleset, file=board)
    assert "Read as columns" in page
    assert cards_in(page) == set(deck)

    curator.send("enter/", ruleset=ruleset, text="\n".join(lines), confirmed="")
    curate()
    deal = Deal.objects.get(ruleset=ruleset)
    assert rules.start(deal.deck) == rules.start(deck)
    replay = curator.post(f"/admin/deals/{deal.pk}/", follow=True).context["replay"]
    assert (replay["frames"][0]["table"], replay["frames"][-1]["score"]) == (table, deal.par)


def test_an_entered_deal_is_solved_by_a_worker_and_only_then_placed(curator):
    make_challenge(days_ahead=1)
    assert "Being solved" in curator.send("enter/", ruleset=ROW, number=24, confirmed="")
    deal = Deal.objects.get(number=24)
    assert list(deal.seen_by.all()) == [curator.player]

    curator.send("pool/", verdict="approve", deals=[deal.pk])
    assert on_day(1).deal != deal
    curate()
    assert (on_day(1).deal, on_day(1).deal.par) == (deal, 0)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": " ".join(DECK[:-1])}, f"Missing: {DECK[-1]}"),
        ({"text": "<script>"}, "'<script>' is not a card"),
        ({"ruleset": "accordion-idle-year", "number": 24}, "has secret cards"),
        ({"ruleset": "golf", "number": 24}, "has secret cards"),
        ({"text": " ".join(DECK), "number": 24}, "exactly one way"),
        ({}, "exactly one way"),
        ({"file": SimpleUploadedFile("big.txt", b"A" * 2 * MAX_FILE_BYTES)}, "limit of 64 KB"),
    ],
)
def test_a_bad_deal_gets_its_cause_and_keeps_what_was_typed(curator, fields, cause):
    page = curator.send("enter/", **{"ruleset": ROW, "confirmed": ""} | fields)
    assert cause in page
    assert fields.get("text", "") in page
    assert not Deal.objects.exists()


def test_a_deck_is_used_once_and_whoever_guesses_it_has_seen_it(curator):
    deal = make_challenge(days_ahead=1, deck=DECK).deal
    assert "never used twice" in curator.send("enter/", ruleset="accordion", number=24)
    assert list(deal.seen_by.all()) == [curator.player]


def test_the_deal_page_has_a_frame_for_each_move_of_the_line(curator):
    deal = pool_deal()
    replay = curator.post(f"/admin/deals/{deal.pk}/", follow=True).context["replay"]
    assert replay["moves"] == deal.line
    assert [frame["score"] for frame in replay["frames"]] == list(range(52, -1, -1))


def test_the_real_histogram_stands_beside_the_simulated_one(curator, clock):
    challenge = make_challenge(simulated_scores={"1": 1500, "3": 500})
    add_results(challenge, [0, 2, 2])
    clock.move_to(challenge.closes_at)
    charts = curator.get(f"/admin/deals/{challenge.deal_id}/").context["charts"]
    assert {chart.title: [bar.players for bar in chart.bars] for chart in charts} == {
        "Simulated players": [0, 1500, 0, 500],
        "Real players": [1, 0, 2, 0],
    }
