"""Forms that are sent twice, or from a page that is out of date."""

import io
import re
import threading

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from PIL import Image

from cardrules.registry import RULESETS
from games.models import Challenge, Deal
from games.schedule import running_rulesets
from players import registration
from players.models import Player
from staff.forms.base import Form
from staff.models import Action, Plan, Receipt, Search
from staff.organising.setup import issue_setup_code
from staff.views.forms import LONGEST_TURN, RECEIPTS_KEPT_FOR
from tests.staff.helpers import ROW, AdminClient, day, on_day, pool_deal, signed_in
from tests.support.league import add_results, in_parallel, make_challenge

pytestmark = pytest.mark.django_db

STALE = "This changed after you opened the page, so nothing was done."
FIND = {"ruleset": ROW, "wanted": 3, "easiest": "easy", "hardest": "expert"}


@pytest.fixture
def forms(clock):
    """By button: the form's page, what is typed in it, and what it says when it works."""
    [result] = add_results(make_challenge(), [1])
    make_challenge(days_ahead=1), make_challenge(days_ahead=2)
    tomorrow, deal, why = f"calendar/{day(1)}/{ROW}/", pool_deal().pk, {"reason": "A test"}
    newcomer = {"name": "newcomer", "password": "correct horse battery", "roles": "curator"}
    return {
        "Swap": (tomorrow, {"change": "swap", "day": day(2)}, "Swapped with"),
        "Save the title": (tomorrow, {"change": "title", "title": "Equinox"}, "title is saved"),
        "Re-roll": (tomorrow, {"change": "reroll"}, "has been asked for"),
        "Take it off this day": (tomorrow, {"change": "clear"}, "off the schedule"),
        "Use on this day": (tomorrow, {"deal": deal}, "is on the schedule"),
        "Schedule": (f"deals/{deal}/", {"day": day(1)}, "is on the schedule"),
        "Approve": ("pool/", {"verdict": "approve", "deals": deal}, "Approved 1 deal."),
        "Discard": (f"deals/{deal}/", {"verdict": "discard"}, "Discarded 1 deal."),
        "Find deals": ("find/", FIND, "Found 0 of 3"),
        "Save": ("team/", newcomer, "roles of newcomer are saved"),
        "Void": (f"moderate/void-result/{result.pk}/", why, "Voided: result"),
        "Re-verify": (f"moderate/reverify-challenge/day/{day(0)}/", why, "Re-verified: every"),
        "Rename": (f"moderate/rename-player/{result.player_id}/", why | {"name": "Al"}, "Renamed"),
    }


def league():
    return [
        list(each.objects.order_by("pk").values()) for each in (Action, Challenge, Deal, Search)
    ]


@pytest.mark.parametrize(
    "button",
    [
        *("Swap", "Save the title", "Re-roll", "Take it off this day", "Use on this day"),
        *("Schedule", "Approve", "Discard", "Find deals", "Save", "Void", "Re-verify", "Rename"),
    ],
)
def test_a_form_sent_twice_acts_once_and_gives_the_same_answer(administrator, forms, button):
    path, fields, answer = forms[button]
    send = administrator.open_form(path, button)
    first, after = send(**fields), league()
    assert answer in first
    assert Action.objects.count() == 1
    assert send(**fields) == first
    assert league() == after


def test_adding_a_previewed_deal_twice(curator):
    fields = {"form_id": "1", "ruleset": ROW, "number": 24, "confirmed": ""}
    for _ in range(2):
        assert "The deal is in the pool." in curator.send("enter/", **fields)
    assert Deal.objects.count() == 1


def test_undoing_twice(moderator):
    moderator.act("hide-player", Player.objects.create_user("someone"))
    send = moderator.open_form(f"log/{Action.objects.latest('id').pk}/undo/", "Undo")
    assert send(reason="A mistake") == send(reason="A mistake")
    assert Player.objects.get(name="someone").is_listed


@pytest.mark.django_db(transaction=True)
def test_two_copies_that_arrive_together_start_one_search(administrator):
    tabs = [AdminClient(administrator.player) for _ in range(3)]
    sends = (lambda tab=tab: tab.post("/admin/find/", FIND | {"form_id": "1"}) for tab in tabs)
    answers = {response["Location"] for response in in_parallel(*sends)}
    assert answers == {f"/admin/find/{Search.objects.get().pk}/"}


@pytest.mark.django_db(transaction=True)
def test_every_form_is_checked_outside_any_transaction(administrator, forms, monkeypatch):
    in_transaction, check = [], Form.full_clean

    def watched(form):
        in_transaction.append(connection.in_atomic_block)
        check(form)

    monkeypatch.setattr(Form, "full_clean", watched)
    for button in ("Save the title", "Approve", "Find deals", "Save", "Void", "Rename"):
        path, fields, answer = forms[button]
        assert answer in administrator.open_form(path, button)(**fields)
    assert set(in_transaction) == {False}


@pytest.mark.django_db(transaction=True)
def test_passwords_are_hashed_and_logos_decoded_outside_any_transaction(monkeypatch):
    in_transaction = []

    def watch(owner, name):
        work = getattr(owner, name)

        def watched(*arguments, **options):
            in_transaction.append(connection.in_atomic_block)
            return work(*arguments, **options)

        monkeypatch.setattr(owner, name, watched)

    Image.new("RGB", (8, 8)).save(logo := io.BytesIO(), "PNG")
    watch(registration, "make_password"), watch(Image, "open")
    password, organiser = "correct horse battery", AdminClient()
    account = {"account": "Olga", "password": password, "password_again": password}
    choices = {"name": "Owls", "running": ROW, "joining": "open", "reading": "public"}
    organiser.send("setup/", code=issue_setup_code(), **account, **choices)
    organiser.open_form("team/", "Save")(name="Ivan", password=password, roles="curator")
    upload = SimpleUploadedFile("logo.png", logo.getvalue())
    assert "is saved" in organiser.open_form("league/", "Save")(name="Owls", logo=upload)
    assert in_transaction == [False] * 3


@pytest.mark.django_db(transaction=True)
def test_a_slow_form_holds_up_a_colleague_but_no_player(administrator, forms, monkeypatch):
    path, fields, answer = forms["Save the title"]
    first = administrator.open_form(path, "Save the title")
    second = AdminClient(administrator.player).open_form(path, "Save the title")
    has_begun, has_written, check = threading.Event(), threading.Event(), Form.full_clean

    def slow(form):
        has_begun.set()
        assert has_written.wait(10)
        check(form)

    def meanwhile():
        assert has_begun.wait(10)
        Player.objects.create_user("a newcomer")
        has_written.set()
        return second(**fields | {"title": "Solstice"})

    monkeypatch.setattr(Form, "full_clean", slow)
    saved, refused = in_parallel(lambda: first(**fields), meanwhile)
    assert answer in saved
    assert STALE in refused
    assert on_day(1).title == "Equinox"


def test_a_form_whose_process_died_is_not_repeated_and_blocks_no_other(curator, clock):
    send = curator.open_form("find/", "Find deals")
    send(**FIND)
    Receipt.objects.update(location="")
    clock.shift(LONGEST_TURN)
    assert "sent before, and has not finished" in send(status=409, **FIND)
    curator.open_form("find/", "Find deals")(**FIND)
    assert Search.objects.count() == 2


def test_a_new_page_or_other_values_make_a_new_request(curator):
    send = curator.open_form("find/", "Find deals")
    send(**FIND)
    send(**FIND | {"wanted": 4})
    curator.open_form("find/", "Find deals")(**FIND)
    assert Search.objects.count() == 3


def test_a_refused_form_can_be_sent_again(curator):
    deal = pool_deal()
    send = curator.open_form(f"deals/{deal.pk}/", "Schedule")
    Deal.objects.update(par=None)
    assert "no par yet" in send(day=day(1))
    Deal.objects.update(par=0)
    assert "is on the schedule" in send(day=day(1))


def test_old_receipts_are_dropped(curator, clock):
    for _ in range(2):
        curator.open_form("find/", "Find deals")(**FIND)
        clock.shift(2 * RECEIPTS_KEPT_FOR)
    assert Receipt.objects.count() == 1


@pytest.mark.parametrize(
    ("button", "meanwhile"),
    [
        ("Swap", "Swap"),
        ("Save the title", "Use on this day"),
        ("Re-roll", "Use on this day"),
        ("Take it off this day", "Schedule"),
        ("Use on this day", "Save the title"),
        ("Save", "Save"),
        ("Void", "Void"),
        ("Rename", "Rename"),
    ],
)
def test_a_stale_form_does_not_override_a_colleague(administrator, forms, button, meanwhile):
    colleague = signed_in("a colleague", is_staff=True, is_superuser=True)
    send = administrator.open_form(forms[button][0], button)
    path, fields, answer = forms[meanwhile]
    assert answer in colleague.open_form(path, meanwhile)(**fields)
    before = league()
    assert STALE in send(**forms[button][1])
    assert league() == before


def test_a_stale_form_keeps_what_was_typed(moderator):
    player = Player.objects.create_user("someone", is_hidden=True)
    send = moderator.open_form(f"moderate/restore-player/{player.pk}/", "Restore")
    moderator.act("ban-player", player)
    page = send(reason="A long story")
    assert STALE in page
    assert "A long story" in page
    assert Player.objects.get(pk=player.pk).is_banned


def test_a_stale_rulesets_form_resumes_nothing_and_is_shown_afresh(curator):
    send, everything = curator.open_form("rulesets/", "Save"), list(RULESETS)
    curator.open_form("rulesets/", "Save")(running=everything[1:])
    assert STALE in send(running=everything[:-1])
    assert [each.id for each in running_rulesets()] == everything[1:]

    page = curator.post("/admin/rulesets/", {"form_id": "1", "running": everything})
    ticked = re.findall(r'name="running" value="([\w-]+)" checked', page.text)
    assert ticked == everything[1:]


def test_a_stale_preview_does_not_replace_a_deal_chosen_since(curator):
    deck, chosen = " ".join(pool_deal().deck), pool_deal()
    curator.send("plans/", text=f"date,ruleset,deck\n{day(1)},{ROW},{deck}")
    path = f"plans/{Plan.objects.get().pk}/"
    confirm = curator.open_form(path, "Confirm the plan")
    curator.send(f"deals/{chosen.pk}/schedule/", day=day(1))
    assert STALE in confirm()
    assert on_day(1).deal == chosen

    confirm = curator.open_form(path, "Confirm the plan")
    assert confirm() == confirm()
    assert on_day(1).deal != chosen


def test_only_the_ticked_deals_make_a_pool_form_stale(curator):
    approved, other = pool_deal(), pool_deal()
    send = curator.open_form("pool/", "Discard")
    curator.send("pool/", verdict="approve", deals=approved.pk)
    assert STALE in send(verdict="discard", deals=[approved.pk, other.pk])
    assert "Discarded 1 deal." in send(verdict="discard", deals=other.pk)
    assert Deal.objects.get() == approved


def test_a_stale_form_does_not_void_a_day_that_a_colleague_has_dealt_with(moderator):
    challenge, _ = make_challenge(), make_challenge("all-in-a-row-line")
    send = moderator.open_form(f"moderate/void-challenge/day/{day(0)}/", "Void")
    moderator.act("void-challenge", challenge)
    assert STALE in send(reason="A test")
    assert not on_day(0, "all-in-a-row-line").is_void


def test_a_stale_form_says_so_even_if_it_has_another_fault(moderator):
    """The page that shows the fault is a fresh one, so sending it again would go through."""
    player = Player.objects.create_user("someone", is_hidden=True)
    send = moderator.open_form(f"moderate/restore-player/{player.pk}/", "Restore")
    moderator.act("ban-player", player)
    page = send(reason="")
    assert STALE in page
    assert "This field is required" in page
