import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.clients.web.barriers import OVERFLOWING, barriers
from tests.clients.web.in_process import visitors_in_process
from tests.clients.web.visitor import DESKTOP, SMALLEST
from tests.matches.league import add_players, daily, next_day, play, settle

pytestmark = [pytest.mark.e2e, pytest.mark.django_db(transaction=True)]


def test_a_newcomer_plays_a_week_through_to_promotion(api, clock, settings):
    clock.shift(timedelta(days=4))  # to Sunday
    eve, others = api.register("<b>Eve</b>"), add_players(15)
    play(dict.fromkeys(others, 2))

    with visitors_in_process(settings) as arrive:
        visitor = arrive(eve, **DESKTOP)
        visitor.open("/")
        match = visitor.page.locator(".my-match")
        expect(match).to_contain_text("Today you play the field")
        play({eve.id: 9})

        next_day(clock)
        play({eve.id: 0})
        visitor.open("/")
        expect(match).to_contain_text(re.compile(r"Today you play Player \d+.*have yet to play"))
        play(dict.fromkeys(others, 2))
        for _ in range(6):
            next_day(clock)
            play({eve.id: 0, **dict.fromkeys(others, 1)})
        visitor.open("/")
        expect(match).to_contain_text("You have 100, and they have 90Division 2, place 1 of 8")
        match.click()
        expect(visitor.page.get_by_role("img", name="Going up")).to_have_count(2)
        visitor.page.get_by_text("All matches").click()
        expect(visitor.page.locator(".fixture")).to_have_count(28)
        assert barriers(visitor.page) == []

        clock.shift(timedelta(days=1))
        daily()
        visitor.open("/")
        expect(match).to_contain_text("The draw waits for yesterday’s results")
        settle()
        phone = arrive(eve, **SMALLEST, locale="ru-RU")
        phone.open("/")
        phone.sees("Дивизион 1")
        phone.page.locator(".my-match").click()
        phone.follow("Неделей раньше")
        phone.sees("Вы поднялись в дивизион выше!")
        phone.page.get_by_text("Все матчи").click()
        expect(phone.page.locator(".ranking tbody tr").first).to_contain_text("<b>Eve</b>")
        assert phone.page.evaluate(OVERFLOWING) == []

        visitor.page.goto(visitor.page.url + "embed/divisions/1")
        expect(visitor.page.locator(".ranking")).to_contain_text("<b>Eve</b>")
