"""Every page against every role, and what each page costs."""

import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from cardrules import solver
from cardrules.registry import RULESETS
from events.models import Audience, Event
from games.models import Challenge, Deal, DealingFailure, PausedRuleset
from games.schedule import days_in_hand
from leaderboards.models import Recount, Season, Status, Submission
from leaderboards.ranking.seasons import create_season
from leaderboards.results.moderation import set_status
from league.models import League
from league.settings import change_league, current
from league.webhooks.models import Delivery, Webhook
from matches.cups import start_cup
from matches.models import Cup
from matches.teams.members import set_team_by_name
from matches.teams.models import Team
from notifications.webhooks.changes import add_webhook, send_test
from play.transcripts import submit_transcript
from players.models import Player, SignInCode
from players.registration import create_guest
from staff import overview
from staff.curation.plan_files import parse_plan
from staff.curation.plans import preview_plan
from staff.curation.rulesets import set_running
from staff.curation.search import start_search
from staff.models import Action, Flag, Plan, Search
from staff.moderation.action_types import ACTION_TYPES
from staff.moderation.actions import perform_action
from staff.urls import PAGES
from tests.staff.english import english_in
from tests.staff.helpers import (
    ROW,
    AdminClient,
    day,
    on_day,
    opened_event,
    pool_deal,
    post_forms,
    round_result,
    signed_in,
    text_of,
)
from tests.staff.tables import add_to_roster
from tests.support.league import add_results, make_challenge, work

pytestmark = pytest.mark.django_db

# Who may open each page besides an administrator, and how many queries it takes. Written out
# here, so that a slip in `staff.urls` fails.
EXPECTED = {
    "front_page": ("curator moderator", 18),
    "calendar": ("curator moderator", 10),
    "action_log": ("curator moderator", 3),
    "deal": ("curator moderator", 7),
    "events": ("curator moderator", 4),
    "event": ("curator moderator", 9),
    "team": ("", 4),
    "this_server": ("", 3),
    "your_site": ("", 3),
    "webhooks": ("", 3),
    "new_webhook": ("", 2),
    "webhook": ("", 5),
    "edit_webhook": ("", 3),
    "delete_webhook": ("", 3),
    "identity": ("", 3),
    "members": ("", 3),
    "sign_in": ("", 3),
    "invitation_sheet": ("", 3),
    "import_roster": ("", 2),
    "cards": ("", 3),
    "teams": ("", 9),
    "one_team": ("", 9),
    "seasons": ("", 3),
    "season": ("", 3),
    "next_steps": ("", 2),
    "reset_link": ("moderator", 3),
    "delete_member": ("", 3),
    "coming_day": ("curator", 7),
    "find_deals": ("curator", 3),
    "deal_search": ("curator", 4),
    "deal_pool": ("curator", 3),
    "enter_deal": ("curator", 2),
    "schedule_deal": ("curator", 3),
    "import_plan": ("curator", 3),
    "plan": ("curator", 6),
    "rulesets": ("curator", 6),
    "cups": ("curator", 5),
    "delete_cup": ("curator", 3),
    "new_event": ("curator", 2),
    "edit_event": ("curator", 3),
    "round_board": ("moderator", 10),
    "queue": ("moderator", 11),
    "results": ("moderator", 7),
    "result": ("moderator", 8),
    "board": ("moderator", 9),
    "players": ("moderator", 3),
    "player": ("moderator", 7),
    "moderate": ("moderator", 5),
    "moderate_day": ("moderator", 3),
    "undo_action": ("moderator", 3),
}


def add_rows(challenge, clock):
    """One more of everything that a page lists."""
    result, held = add_results(challenge, [1, 2])
    set_status(held, Status.HELD)
    Flag.objects.create(submission=result, kind=Flag.Kind.COPIED, original=held)
    perform_action(
        ACTION_TYPES["rename-player"], result.player_id, None, "A test", name=f"Player {result.pk}"
    )
    start_search(RULESETS[ROW], 1, None).deals.add(pool_deal())
    preview_plan(parse_plan(f"date,ruleset,deck\n{day(5)},{ROW},999"), None)
    Recount.objects.create(challenge=challenge, due_at=None)
    create_season("Spring", day(0), day(9))
    add_to_roster(f"Member {result.pk}")
    set_team_by_name(result.player, f"Team {result.pk}")
    make_challenge(days_ahead=Challenge.objects.daily().count())
    event = opened_event(clock, audience=Audience.PUBLIC, host=create_guest())
    for each in Event.objects.all():
        set_status(round_result(each, []), Status.HELD)
        round_result(each, [], result.player)
    Recount.objects.create(challenge=event.rounds.get(), due_at=None)
    start_cup(Player.objects.create_superuser(f"Organiser {result.pk}"), "Open", day(1))
    add_webhook(address="http://127.0.0.1/", types=["day.closed"])
    for webhook in Webhook.objects.all():
        send_test(webhook)


@pytest.fixture
def addresses(clock):
    challenge = make_challenge()
    add_rows(challenge, clock)
    change_league(joining="invitation")
    flag = Flag.objects.get()
    result, event = flag.submission, Event.objects.get()
    arguments = {
        **dict.fromkeys(
            ["webhook", "edit_webhook", "delete_webhook"], ([Webhook.objects.get().pk],)
        ),
        "deal": [[challenge.deal_id], [event.rounds.get().deal_id]],
        "event": [[event.tally.pk]],
        "delete_cup": [[Cup.objects.get().pk]],
        "edit_event": [[event.tally.pk]],
        "round_board": [[event.rounds.get().pk]],
        "coming_day": [[day(1), ROW]],
        "deal_search": [[Search.objects.get().pk]],
        "schedule_deal": [[Search.objects.get().deals.get().pk]],
        "plan": [[Plan.objects.get().pk]],
        "result": [[result.pk], [result.player.submissions.latest("id").pk]],
        "board": [[day(0), ROW]],
        "player": [[result.player_id]],
        "reset_link": [[result.player_id]],
        "delete_member": [[Player.objects.get(is_on_roster=True).pk]],
        "one_team": [[Team.objects.get().pk]],
        "season": [[Season.objects.get().pk]],
        "moderate": [
            ["rename-player", result.player_id],
            ["dismiss-flag", flag.pk],
            ["cancel-event", event.tally.pk],
        ],
        "moderate_day": [["void-challenge", day(0)]],
        "undo_action": [[Action.objects.get(category="player").pk]],
    }
    return [
        (page.name, reverse(f"admin:{page.name}", args=each))
        for page in PAGES
        for each in arguments.get(page.name, [[]])
    ]


def everything():
    models = (Action, Challenge, Deal, Deal.seen_by.through, Flag, PausedRuleset, Plan, Search)
    return [
        list(model.objects.order_by("pk").values())
        for model in (
            *models,
            Cup,
            Event,
            Submission,
            Player,
            League,
            Season,
            SignInCode,
            Webhook,
            Delivery,
        )
    ]


TEMPTING = {
    **{"reason": "A test", "name": "Someone", "roles": "curator", "password": "a long password"},
    **{"change": "clear", "running": ROW, "ruleset": ROW, "number": 999, "confirmed": ""},
}


@pytest.mark.parametrize("role", ["curator", "moderator"])
def test_a_role_opens_its_own_pages_and_can_do_nothing_on_the_others(addresses, role):
    client = signed_in("someone on the staff", role)
    before, menu = everything(), client.get("/admin/").content.decode()
    for name, address in addresses:
        if role in EXPECTED[name][0]:
            assert client.get(address).status_code == 200, address
        else:
            assert client.get(address).status_code == 403, address
            assert client.post(address, TEMPTING).status_code == 403, address
            assert f'href="{address}"' not in menu
    assert everything() == before


@pytest.mark.parametrize("who", ["anonymous", "player", "former curator", "staff with no role"])
def test_without_a_role_no_page_opens(addresses, who):
    if who == "former curator":
        client = signed_in(who, "curator")
        Player.objects.filter(name=who).update(is_staff=False)
    else:
        is_staff = who == "staff with no role"
        client = AdminClient(
            who != "anonymous" and Player.objects.create_user(who, is_staff=is_staff)
        )
    before = everything()
    for _, address in addresses:
        for response in (client.get(address), client.post(address, TEMPTING)):
            if who == "staff with no role":
                assert response.status_code == 403
            else:
                assert response["Location"].startswith("/admin/login/")
    assert everything() == before


def test_every_form_needs_its_csrf_token(addresses, administrator):
    client = Client(enforce_csrf_checks=True)
    client.force_login(administrator.player)
    built_in = ["/admin/login/", "/admin/logout/", "/admin/password_change/"]
    for address in (*dict(addresses).values(), *built_in):
        assert client.post(address, TEMPTING).status_code == 403, address


def test_every_page_is_translated_and_every_form_has_an_id_of_its_own(addresses, administrator):
    pages = {each: administrator.get(each, HTTP_ACCEPT_LANGUAGE="ru") for _, each in addresses}
    named = (Player, League, Event, Season, Team, Cup)
    names = [name for model in named for name in model.objects.values_list("name", flat=True)]
    english = {address: english_in(page, *names) for address, page in pages.items()}
    assert not [f"{address}: {' '.join(words)}" for address, words in english.items() if words]
    forms = [body for page in pages.values() for _, body in post_forms(page.content.decode())]
    ids = {found for body in forms for found in re.findall(r'"form_id" value="(\w+)"', body)}
    assert len(ids) == len(forms) > 15


@pytest.mark.parametrize("address", ["/admin/login/", "/admin/plans/"])
def test_a_huge_upload_is_refused_unread(address, curator):
    client = Client(enforce_csrf_checks=True)
    client.get("/admin/login/")
    if address == "/admin/plans/":
        client.force_login(curator.player)
    response = client.post(address, {"text": "x"}, CONTENT_LENGTH=str(10**9))
    assert "far larger than any deal or plan" in text_of(response, 413)


def test_no_request_solves_or_fails_on_odd_input(addresses, administrator, monkeypatch):
    for name in ("solve", "rate", "find_deal", "review", "rescore"):
        monkeypatch.delattr(solver, name)
    names = "page day cursor q number ruleset status deal deals verdict title text change name tab"
    names += " control minutes opens_at names members first_day last_day accent contact time_zone"
    odd = [dict.fromkeys(names.split(), value) for value in ("\x00", "9" * 30, "9999-12-31")]
    for address in dict(addresses).values():
        for fields in odd:
            assert administrator.get(address, fields).status_code < 500
        for fields in (TEMPTING, *odd):
            assert administrator.post(address, fields).status_code < 500


def test_no_page_takes_more_queries_as_its_lists_grow(addresses, administrator, clock, monkeypatch):
    monkeypatch.setattr("common.caching.time", SimpleNamespace(monotonic=lambda: 0))
    current()  # read once a second, whatever the page

    def queries():
        counts = {}
        for name, address in addresses:
            with CaptureQueriesContext(connection) as captured:
                assert administrator.get(address).status_code == 200
            counts[name] = max(counts.get(name, 0), len(captured))
        return counts

    before = queries()
    for _ in range(3):
        add_rows(on_day(0), clock)
    assert queries() == before == {name: count for name, (_, count) in EXPECTED.items()}


def test_the_front_page(curator, clock, monkeypatch):
    set_running([RULESETS[ROW], RULESETS["all-in-a-row-line"]], None)
    row, line = make_challenge(), make_challenge("all-in-a-row-line")
    for ahead in (1, 2, 4):
        make_challenge(days_ahead=ahead)
        make_challenge("all-in-a-row-line", days_ahead=ahead)
    make_challenge(days_ahead=3)
    assert "Oldest pending result None" in curator.read("")

    both, _ = add_results(row, [1, 2])
    add_results(line, [3])
    submit_transcript(both.player, line, [])
    work()
    submit_transcript(create_guest(), row, [])
    clock.shift(timedelta(minutes=5))
    page = curator.read("")
    assert "Players today 3 " in page
    assert "Oldest pending result 5 minutes The workers are behind" in page
    assert "Days of deals in hand 3 " in page
    assert min(days_in_hand().values()) == 3  # what the metrics report

    monkeypatch.setattr(overview, "MOST_RESULTS_COUNTED", 3)
    assert "Players today 2+ " in curator.read("")


def test_the_front_page_names_a_running_ruleset_that_cannot_be_dealt(curator):
    DealingFailure.objects.create(ruleset="accordion", failed_at=timezone.now())
    assert "could not deal Accordion" in curator.read("")
    set_running([RULESETS[ROW]], None)
    assert "could not deal" not in curator.read("")


def test_each_role_reads_its_own_part_of_the_log(addresses, curator, moderator):
    assert "Searched for" in curator.read("log/")
    assert "Renamed" not in curator.read("log/")
    assert "Renamed" in moderator.read("log/")
    assert "Searched for" not in moderator.read("log/")
