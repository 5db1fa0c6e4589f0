"""Who reads which language: a staff member their own, and members the league's."""

import re
from datetime import date, timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from cardrules.registry import RULESETS
from common.language import format_day, speaking, thousands
from common.names import clean_name
from common.problems import Problem
from league.settings import change_league, current
from players.models import Player
from players.registration import create_guest
from staff.curation.rulesets import set_running
from staff.models import Action
from staff.organising.setup import issue_setup_code
from staff.templatetags.staff import duration
from tests.staff.english import english_in
from tests.staff.helpers import ROW, AdminClient, day, text_of
from tests.staff.tables import add_to_roster
from tests.staff.test_setup import ANSWERS

pytestmark = pytest.mark.django_db


def in_russian(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "ru-RU,ru;q=0.9,en;q=0.8"
    return client


def test_the_admin_follows_the_browser_until_a_language_is_chosen(curator):
    change_league(language="ru")
    assert "Players today" in curator.read("")
    assert "Игроков сегодня" in in_russian(curator).read("")
    assert 'action="/admin/language/"' in curator.get("/admin/").content.decode()
    assert "Days of deals" in curator.send("language/", language="en", next="/admin/")


def test_the_api_stays_english_in_a_russian_league_and_browser(curator):
    change_league(language="ru")
    assert "Ничего не найдено" in in_russian(curator).read("deals/999/", 404)
    assert curator.get("/api/v1/nothing").json()["detail"] == "There is no such route or id."


def test_set_up_suggests_the_browsers_language_and_keeps_it():
    code, visitor = issue_setup_code(), in_russian(AdminClient())
    assert AdminClient().get("/admin/setup/").context["form"]["language"].value() == ""
    page = visitor.get("/admin/setup/")
    assert page.context["form"]["language"].value() == "ru"
    assert english_in(page) == []
    refused = ANSWERS | {"code": code, "password": "1", "password_again": "1"}
    assert english_in(visitor.post("/admin/setup/", refused)) == []
    assert "Ваша лига готова" in visitor.send("setup/", code=code, language="ru", **ANSWERS)
    assert current().language == "ru"


def test_the_themes_own_pages_are_translated(administrator):
    change_league(name="Совы")
    visitor, administrator = in_russian(AdminClient()), in_russian(administrator)
    pages = [
        visitor.post("/admin/login/", {"username": "Оля", "password": "не тот"}),
        visitor.post("/admin/recover/", {"code": "1", "password": "не тот"}),
        administrator.post("/admin/password_change/", {"old_password": "не тот"}),
        administrator.get("/admin/password_change/done/"),
        administrator.post("/admin/logout/"),
    ]
    assert [english_in(page, "the administrator") for page in pages] == [[]] * len(pages)


def test_print_is_in_the_leagues_language_or_else_the_readers(administrator):
    change_league(joining="invitation", language="ru")
    add_to_roster("Аня")
    member = Player.objects.get(is_on_roster=True)
    poster = administrator.read("members/invitation/")
    assert "Back to Members" in poster
    assert "Отсканируйте" in poster
    assert "Никому не давайте" in administrator.send("members/cards/", members=member.pk)
    change_league(language="")
    assert "Scan this" in administrator.read("members/invitation/")
    assert "Отсканируйте" in in_russian(administrator).read("members/invitation/")


def test_guests_are_named_in_the_leagues_language_and_nobody_can_pass_for_one():
    assert create_guest().name.startswith("Guest-")
    change_league(language="ru")
    guest = create_guest()
    assert re.fullmatch(r"Гость-\w{8}", guest.name)
    assert guest.spelling_key is None  # so it is not listed as a member who chose a name
    with pytest.raises(Problem, match="kept for guests"):
        clean_name(guest.name.upper())


def test_the_log_reads_in_each_readers_language(administrator):
    season = {"name": "Весна", "first_day": "2027-03-01", "last_day": "2027-05-31"}
    in_russian(administrator).send("seasons/", rulesets=ROW, **season)
    set_running([RULESETS[ROW]], None)
    Action.objects.create(category="league", summary="From an earlier version")
    log = administrator.read("log/")
    assert "Создан сезон «Весна» (1 марта 2027 (пн) — 31 мая 2027 (пн); Все в один ряд)" in log
    assert "Пасьянс «Аккордеон» приостановлен" in log
    assert "From an earlier version" in log
    log = text_of(administrator.get("/admin/log/", HTTP_ACCEPT_LANGUAGE="en"))
    assert "Made the season “Весна” (Mon 1 Mar 2027 to Mon 31 May 2027; All in a Row)" in log
    assert "Paused Accordion" in log


def test_a_plan_in_russian_is_read_and_its_faults_are_told_in_russian(curator):
    change_league(name="Совы")
    rows = [f"{day(3)};Все в один ряд;AS AS", f"{day(4)};Аккордеон;ТП", "завтра;Аккордеон;"]
    plan = SimpleUploadedFile("план.csv", "\n".join(["дата;пасьянс;колода", *rows]).encode())
    page = in_russian(curator).post("/admin/plans/", {"file": plan, "preview": ""})
    faults = [pick.fault for pick in page.context["form"].picks if pick.is_ticked]
    assert faults[0] == "Карта AS повторяется."
    assert faults[1].startswith("В записи 'ТП' есть русская буква Т")
    assert faults[2].startswith("Не заполнено: колода. 'завтра' — не дата.")
    assert english_in(page, "the curator") == []


def test_numbers_days_and_plurals():
    with speaking("ru"):
        lengths = [duration(timedelta(minutes=count)) for count in (21, 22, 25)]
        assert lengths == ["21 минута", "22 минуты", "25 минут"]
        assert (thousands(12345), format_day(date(2027, 5, 9))) == ("12\xa0345", "9 мая 2027 (вс)")
    assert (thousands(12345), format_day(date(2027, 5, 9))) == ("12,345", "Sun 9 May 2027")
