from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from django.core.management.base import CommandError

from cardrules.files.tokens import MAX_FILE_BYTES
from games.models import Deal, Difficulty
from games.solving import solve_deal
from staff.curation import decks, pool
from staff.curation.search import describe_progress, search_a_while, start_search
from staff.management.base import StaffCommand, a_ruleset, read_file
from staff.roles import Role


class Command(StaffCommand):
    help = "Find, enter and approve deals. It solves by itself, so it needs no worker."
    role = Role.CURATOR

    def add_verbs(self) -> None:
        self.verb("show", self.show, "List the deals that are on no day.")

        find = self.verb("find", self.find, "Search for deals.")
        find.add_argument("ruleset", type=a_ruleset)
        find.add_argument("count", type=int)
        find.add_argument("--lowest-par", type=int)
        find.add_argument("--highest-par", type=int)
        find.add_argument("--easiest", choices=Difficulty.values, default=Difficulty.EASY.value)
        find.add_argument("--hardest", choices=Difficulty.values, default=Difficulty.EXPERT.value)
        find.add_argument("--approve", action="store_true", help="Approve what it finds.")

        enter = self.verb("enter", self.enter, "Add a deal from a file, or by number.")
        enter.add_argument("ruleset", type=a_ruleset)
        source = enter.add_mutually_exclusive_group(required=True)
        source.add_argument("--file", type=Path)
        source.add_argument("--number", type=int)

        for name, help in (
            ("approve", "Let deals replace automatic picks."),
            ("withdraw", "Take back the approval of deals."),
            ("discard", "Delete deals."),
        ):
            verb = self.verb(name, self.give_verdict, help)
            verb.add_argument("deals", type=int, nargs="+")
            verb.set_defaults(verdict=pool.VERDICTS[name])

    def show(self, given: Namespace) -> None:
        self._list(pool.pool().order_by("id"))

    def find(self, given: Namespace) -> None:
        search = start_search(
            given.ruleset,
            given.count,
            self.by,
            lowest_par=given.lowest_par,
            highest_par=given.highest_par,
            easiest=given.easiest,
            hardest=given.hardest,
        )
        while search.is_running:
            search_a_while(search)
            search.refresh_from_db()
        self._list(deals := search.deals.order_by("id"))
        if given.approve and deals:
            self.say(pool.approve([deal.pk for deal in deals], self.by))
        if search.found < search.wanted:
            raise CommandError(describe_progress(search))

    def enter(self, given: Namespace) -> None:
        if given.file:
            deck = decks.deck_from_cards(given.ruleset, read_file(given.file, MAX_FILE_BYTES))
            self.stderr.write(f"Read as {deck.reading}.", style_func=str)
        else:
            deck = decks.deck_from_number(given.ruleset, given.number)
            self.stderr.write(" ".join(decks.warnings_about([deck])))
        solve_deal(deal := pool.enter_deal(deck, self.by))
        self._list(Deal.objects.filter(pk=deal.pk))

    def give_verdict(self, given: Namespace) -> None:
        self.say(given.verdict(given.deals, self.by))

    def _list(self, deals: Iterable[Deal]) -> None:
        for deal in deals:
            par = "unsolved" if deal.par is None else f"par {deal.par}"
            approval = "approved" if deal.approved_at else "not approved"
            self.say(deal.pk, deal.ruleset, par, deal.difficulty, approval)
