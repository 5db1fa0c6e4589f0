import re

import pytest
from playwright.sync_api import expect

from league.settings import change_league, local_date
from matches.days import DAY
from staff.team import set_roles
from tests.clients.web.barriers import barriers
from tests.clients.web.in_process import visitors_in_process
from tests.clients.web.visitor import SMALLEST
from tests.matches.league import daily, next_day, play

pytestmark = [pytest.mark.e2e, pytest.mark.django_db(transaction=True)]


def pages_printed(visitor):
    return len(re.findall(rb"/Type /Page\b", visitor.page.pdf(format="A4")))


def test_a_cup_of_five_is_played_to_its_certificate(api, clock, settings):
    change_league(has_divisions=False)
    five = [api.register(name) for name in ("Ann", "Bob", "Cid", "Dee", "<b>Eve</b>")]
    ann, bob, _, _, eve = five
    group = ann.post("/groups", {"name": "Club"})
    for member in five[1:]:
        member.post("/groups/join", {"invite": group["invite"]})
    play({member.id: score for score, member in enumerate(five)})

    with visitors_in_process(settings) as arrive:
        owner = arrive(ann)
        owner.open(f"/groups/{group['id']}")
        owner.press("New cup")
        owner.page.get_by_role("dialog").get_by_label("Name").fill("Spring cup")
        owner.press("Start the cup")
        matches = owner.page.locator(".cup-match")
        expect(matches).to_have_count(7)
        expect(matches.filter(has_text="bye")).to_contain_text(["Ann", "Bob", "Cid"])
        expect(matches.nth(1)).to_contain_text(re.compile("4Dee.*5<b>Eve</b>"))

        next_day(clock)
        play({eve.id: 1})
        phone = arrive(eve, **SMALLEST, locale="ru-RU")
        phone.open("/")
        phone.sees("У вас 90, соперник ещё не играл")
        phone.follow("Ваш соперник: Dee")
        expect(phone.page.locator(".bracket")).to_be_visible()
        assert barriers(phone.page) == []

        next_day(clock)
        play({eve.id: 0, ann.id: 3})
        clock.shift(DAY)
        daily()
        owner.open("/")
        owner.sees("What you play today counts for the next round")
        next_day(clock, days=0)
        play({eve.id: 0, bob.id: 1})
        next_day(clock)

        owner.follow("Compete")
        owner.follow("Spring cup")
        expect(owner.page.locator(".through")).to_contain_text(["Eve", "Eve", "Bob", "Eve"])
        assert barriers(owner.page) == []
        assert pages_printed(owner) == 1
        owner.follow("Projector")
        owner.sees("Cup winner: <b>Eve</b>")
        assert barriers(owner.page) == []

        set_roles("Ann", ["curator"], by=None)
        public = ann.post("/cups", {"name": "Open", "first_day": str(local_date())})
        owner.page.goto(f"/embed/cups/{public['id']}")
        expect(matches).to_have_count(7)

        phone.open(f"/players/{eve.id}")
        phone.follow("Обладатель кубка")
        expect(phone.page.locator(".certificate")).to_contain_text("<b>Eve</b>Spring cup")
        assert barriers(phone.page) == []
        assert pages_printed(phone) == 1
