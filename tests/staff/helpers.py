import html
import re
from datetime import timedelta
from functools import partial

from django.test import Client
from django.utils import timezone
from django.utils.datastructures import MultiValueDict

from events.entrants import join_event
from events.hosting import create_event, start_event
from games.models import Challenge, Deal, Origin
from play.finishing import finish_attempt, take_steps
from play.starting import enter_challenge
from players.models import Player
from players.registration import create_guest
from staff import tasks
from staff.models import Plan, Reroll, Search
from staff.moderation import screening
from staff.team import set_roles
from tests.support.events import deal_rounds
from tests.support.league import make_deal, work

ROW = "all-in-a-row"


class AdminClient(Client):
    """The admin, as one account sees it."""

    def __init__(self, player=None):
        super().__init__()
        self.player = player
        if player:
            self.force_login(player)

    def read(self, path, status=200):
        return text_of(self.get(f"/admin/{path}"), status)

    def send(self, path, status=200, **fields):
        """Post a form, and read the page that it leads to."""
        return text_of(self.post(f"/admin/{path}", fields, follow=True), status)

    def open_form(self, path, button):
        """The form with this button as it is now, as a function that sends it with more fields."""
        page = self.get(f"/admin/{path}").content.decode()
        [(tag, body)] = [form for form in post_forms(page) if f">{button}</button>" in form[1]]
        action, hidden = re.search(r'action="/admin/(.*?)"', tag), MultiValueDict()
        for name, value in re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', body):
            hidden.appendlist(name, value)
        return partial(self.send, action[1] if action else path, **dict(hidden.lists()))

    def act(self, action_type, target, **fields):
        return self.send(f"moderate/{action_type}/{target.pk}/", **{"reason": "A test"} | fields)


def signed_in(name, *roles, **fields):
    player = Player.objects.create_user(name, **fields)
    return AdminClient(set_roles(name, roles, by=None) if roles else player)


def post_forms(page):
    """The opening tag and the contents of each form of the page, outside the theme's frame."""
    main = page.partition('<main class="staff">')[2].partition("</main>")[0]
    return re.findall(r'(<form method="post".*?>)(.*?)</form>', main, re.DOTALL)


def text_of(response, status=200):
    assert response.status_code == status
    without_tags = re.sub(r"<[^>]*>", " ", response.content.decode())
    return " ".join(html.unescape(without_tags).split())


def day(ahead):
    return timezone.localdate() + timedelta(days=ahead)


def on_day(ahead, ruleset=ROW):
    return Challenge.objects.daily().filter(date=day(ahead), ruleset=ruleset).first()


def pool_deal(ruleset=ROW, **fields):
    return make_deal(ruleset, origin=Origin.FOUND, **fields)


def dealt_event(name="Club night", rulesets=(ROW,), minutes=30, **settings):
    event = create_event(name, rulesets=rulesets, minutes=minutes, **settings)
    deal_rounds()
    event.refresh_from_db()
    return event


def opened_event(clock, *arguments, **settings):
    start_event(event := dealt_event(*arguments, **settings))
    event.refresh_from_db()
    clock.move_to(event.opens_at)
    return event


def round_result(event, moves, player=None, number=1):
    """Joined, played move by move, and verified."""
    join_event(player := player or create_guest(), event)
    attempt, _ = enter_challenge(player, event.rounds.get(round=number))
    for version, move in enumerate(moves):
        take_steps(player, attempt.pk, version, [move])
    result = finish_attempt(player, attempt.pk, len(moves))
    work()
    result.refresh_from_db()
    return result


def cards_in(page):
    return set(re.findall(r"\b[A2-9TJQK][CDHS]\b", page))


def curate():
    """Do the workers' share of curation, until none is due."""
    work(Deal)
    tasks.search_for_deals()
    while any(
        model.objects.filter(due_at__lte=timezone.now()).exists()
        for model in (Plan, Reroll, Search)
    ):
        tasks.search_for_deals()


def screen(clock):
    """Flag every result so far."""
    screening.screen_batch()
    clock.shift(screening.COMMITTED_WITHIN)
    while screening.screen_batch():
        pass
