from argparse import Namespace
from pathlib import Path

from django.core.management.base import CommandError

from cardrules.registry import RULESETS
from games.schedule import running_rulesets
from games.solving import solve_deal
from league.settings import local_date
from staff.curation import days, plans
from staff.curation.calendar import calendar, chooser_of
from staff.curation.decks import warnings_about
from staff.curation.plan_files import parse_plan
from staff.curation.rulesets import set_running
from staff.management.base import StaffCommand, a_count, a_day, a_ruleset, read_file
from staff.roles import Role
from staff.spreadsheets import ENCODINGS, MAX_BYTES


class Command(StaffCommand):
    help = "See and change the days that have not opened."
    role = Role.CURATOR

    def add_verbs(self) -> None:
        show = self.verb("show", self.show, "List the calendar.")
        show.add_argument("--from", dest="first", type=a_day, metavar="DAY")
        show.add_argument("--days", type=a_count, default=15, metavar="N")

        put = self.verb("put", self.put, "Put a deal of the pool on a day.")
        put.add_argument("day", type=a_day)
        put.add_argument("deal", type=int)

        swap = self.verb("swap", self.swap, "Exchange the deals of two days.")
        title = self.verb("title", self.title, "Give a day a title.")
        reroll = self.verb("reroll", self.reroll, "Give a day a new automatic deal.")
        clear = self.verb("clear", self.clear, "Take a day's deal off the schedule.")
        for verb in (swap, title, reroll, clear):
            verb.add_argument("ruleset", type=a_ruleset)
            verb.add_argument("day", type=a_day)
        swap.add_argument("other_day", type=a_day)
        title.add_argument("title")

        plan = self.verb("import", self.import_plan, "Preview a plan file, or apply it.")
        plan.add_argument("file", type=Path)
        plan.add_argument("--dates", choices=["day-first", "month-first"])
        plan.add_argument("--encoding", choices=ENCODINGS, help="Of a file that is not Unicode.")
        plan.add_argument("--sheet", help="Of a workbook. By default, the first with cells.")
        plan.add_argument("--apply", action="store_true")

        rulesets = self.verb("rulesets", self.rulesets, "List, pause or resume rulesets.")
        for flag in ("--pause", "--resume"):
            rulesets.add_argument(flag, type=a_ruleset, nargs="+", default=[], metavar="RULESET")

    def show(self, given: Namespace) -> None:
        for day, cells in calendar(given.first or local_date(), given.days).items():
            for cell in cells:
                if challenge := cell.challenge:
                    deal = challenge.deal
                    facts = (f"deal {deal.pk}", f"par {deal.par}", deal.difficulty)
                    self.say(day, cell.ruleset.id, *facts, chooser_of(challenge), challenge.title)
                elif cell.is_gap:
                    self.say(day, cell.ruleset.id, "GAP")
                elif cell.expected or cell.title:
                    state = f"deal {cell.expected.pk} expected" if cell.expected else "empty"
                    self.say(day, cell.ruleset.id, state, cell.title)

    def put(self, given: Namespace) -> None:
        self.say(f"Scheduled {days.schedule_deal(given.deal, given.day, self.by)}.")

    def swap(self, given: Namespace) -> None:
        days.swap_days(given.ruleset, given.day, given.other_day, self.by)

    def title(self, given: Namespace) -> None:
        days.set_title(given.day, given.ruleset, given.title, self.by)

    def reroll(self, given: Namespace) -> None:
        days.reroll(days.request_reroll(given.day, given.ruleset, self.by))

    def clear(self, given: Namespace) -> None:
        days.clear_day(given.day, given.ruleset, self.by)

    def import_plan(self, given: Namespace) -> None:
        content = read_file(given.file, MAX_BYTES)
        file = parse_plan(content, given.dates, given.encoding, local_date(), given.sheet)
        plan = plans.preview_plan(file, self.by)
        for step in plans.steps_of(plan):
            self.say(*step.row.slot, " ".join(step.row.given.deck), step.title)
            if step.warning:
                self.stderr.write(f"Line {step.row.line}: {step.warning}")
        for warning in warnings_about(row.given for row in file.rows):
            self.stderr.write(warning)
        if not given.apply:
            plan.delete()
            self.say("Nothing has changed. Add --apply to put this on the schedule.")
            return
        plans.confirm_plan(plan, self.by)
        for step in plans.steps_of(plan):
            if step.deal and step.deal.par is None:
                solve_deal(step.deal)
        plans.apply_when_solved(plan)
        if plan.errors:
            raise CommandError("\n".join(plan.errors))
        self.say("The plan is on the schedule.")

    def rulesets(self, given: Namespace) -> None:
        running = {*running_rulesets(), *given.resume} - {*given.pause}
        if given.pause or given.resume:
            set_running(running, self.by)
        for ruleset in RULESETS.values():
            self.say(ruleset.id, "running" if ruleset in running else "paused")
