"""Making members from a roster: named guests, each with a card."""

from django.db import transaction
from django.db.models import Q

from cardrules.errors import quoted
from common.problems import Problem
from players.models import Player
from players.names import name_key, skeleton, spelling_key
from players.registration import choose_name, create_guest
from staff import log
from staff.models import Topic
from staff.organising.cards import Card, issue_cards
from staff.organising.roster_files import Roster


def checked_names(roster: Roster) -> list[str]:
    """The names as they would be saved, or else a refusal with every fault and its line."""
    names: dict[int, str] = {}
    faults, first_lines = dict(roster.faults), dict[str, int]()
    for line, text in roster.names.items():
        try:
            names[line] = name = choose_name(text)
        except Problem as problem:
            faults[line] = f"{quoted(text)}: {problem.detail}"
            continue
        first = min(first_lines.setdefault(key(name), line) for key in (spelling_key, skeleton))
        if first != line:
            faults[line] = _repeated(name, names[first], first)
        elif holder := _holder_of(name):
            faults[line] = _taken(name, holder.name)
    if faults:
        lines = (f"Line {line}: {fault}" for line, fault in sorted(faults.items()))
        raise Problem("bad_roster", "\n".join(lines))
    return list(names.values())


def _holder_of(name: str) -> Player | None:
    alike = Q(name_key=name_key(name)) | Q(spelling_key=spelling_key(name))
    return Player.objects.filter(alike | Q(skeleton=skeleton(name))).first()


def _repeated(name: str, earlier: str, line: int) -> str:
    if spelling_key(name) == spelling_key(earlier):
        return f"{quoted(name)} is also on line {line}. If they are two people, add an initial."
    return f"{quoted(name)} looks like {quoted(earlier)} on line {line}. Change one of them."


def _taken(name: str, held: str) -> str:
    if spelling_key(name) == spelling_key(held):
        return f"{quoted(name)} is taken. If they have joined already, leave them out."
    return f"{quoted(name)} looks like {quoted(held)}, which is taken."


@transaction.atomic
def import_roster(roster: Roster, by: Player | None) -> list[Card]:
    members = [create_guest(name, on_roster=True) for name in checked_names(roster)]
    for member in members:
        log.record(by, Topic.LEAGUE, "Added from a roster", player=member, subject_id=member.pk)
    return issue_cards(members)
