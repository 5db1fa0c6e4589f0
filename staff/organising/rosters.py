"""Making members from a roster: named guests, each with a card."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from itertools import count, zip_longest
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from cardrules.errors import UNREADABLE, quoted
from common.language import translate as _
from common.language import translate_lazy
from common.names import MAX_NAME_LENGTH, clean_label, skeleton, spelling_key
from common.problems import Problem
from matches.teams.members import team_named
from matches.teams.models import Team
from players.models import Player
from players.registration import choose_name, create_guest
from staff import log
from staff.models import Category, RosterRow
from staff.organising.cards import Card, issue_cards
from staff.organising.roster_files import listed_name
from staff.organising.teams import chosen_teams, place_players
from staff.spreadsheets import WHICH_ENCODING, Pick

_IF_ANOTHER = translate_lazy("If this is someone else, tick the row and change the name.")


class Move(NamedTuple):
    member: Player
    team: Team | None  # that they are in
    pick: Pick

    @property
    def to(self) -> str:
        return team_of(self.pick)


def tick_only_the_new(picks: Sequence[Pick]) -> dict[int, Player]:
    """Untick those whom the league knows, and number namesakes among the rest.

    Gives the members that it found, by line.
    """
    members = _untick_known([pick for pick in picks if pick.is_ticked])
    holders, used = _holders_of([pick.text for pick in picks]), set[str]()
    for pick in (pick for pick in picks if pick.is_ticked):
        if (holder := holders.get(pick.text)) and not holder.is_on_roster:
            pick.is_ticked = False
            pick.note = _("{name} has joined already.", name=holder.name) + f" {_IF_ANOTHER}"
            members[pick.row.line] = holder
            continue
        name, numbers = pick.text, count(2)
        while holder or used & _keys_of(pick.text):
            number = f" {next(numbers)}"
            pick.text = name[: MAX_NAME_LENGTH - len(number)].strip() + number
            pick.note = _("Numbered, since someone else has this name.")
            holder = _holders_of([pick.text]).get(pick.text)
        used |= _keys_of(pick.text)
    return members


def _untick_known(picks: list[Pick]) -> dict[int, Player]:
    """Each member accounts for one row: by its cells, its name, or else their present name."""
    known: set[int] = set()
    found: dict[Player | None, int] = {}
    for column, digest_of in (("cells_digest", _cells_digest), ("digest", _name_digest)):
        waiting = defaultdict(list)
        for pick in (pick for pick in picks if pick.is_ticked):
            waiting[digest_of(pick)].append(pick)
        rows = RosterRow.objects.filter(**{f"{column}__in": waiting}).select_related("player")
        for row in rows.order_by(F("player").asc(nulls_last=True)):
            if row.pk not in known and (alike := waiting[getattr(row, column)]):
                known.add(row.pk)
                found[row.player] = alike[0].row.line
                _untick(alike.pop(0), row.player)
    holders = _holders_of([listed_name(pick.values) for pick in picks])
    for pick in (pick for pick in picks if pick.is_ticked):
        holder = holders.get(listed_name(pick.values))
        if holder and holder.is_on_roster and holder not in found:
            found[holder] = pick.row.line
            _untick(pick, holder)
    return {line: member for member, line in found.items() if member}


def _untick(pick: Pick, member: Player | None) -> None:
    pick.is_ticked = False
    if member:
        known = (
            _("Already a member, as {name}.")
            if member.is_active
            else _("A former member, as {name}.")
        )
        pick.note = f"{known.format(name=quoted(member.name, MAX_NAME_LENGTH))} {_IF_ANOTHER}"
    else:
        pick.note = _("Left out of an earlier import.")


def _name_digest(pick: Pick) -> str:
    return _digest(listed_name(pick.values))


def _cells_digest(pick: Pick) -> str:
    """It does not depend on which columns were picked. Numbers change from term to term."""
    cells = (listed_name({"name": cell}) for cell in pick.row.cells)
    return _digest(" ".join(cell for cell in cells if any(map(str.isalpha, cell))))


def _digest(text: str) -> str:
    """The same in any order of the words."""
    words = sorted(spelling_key(text).replace(",", " ").split())
    return hashlib.sha256(" ".join(words).encode()).hexdigest()


def _keys_of(name: str) -> set[str]:
    return {spelling_key(name), skeleton(name)}


def _holders_of(names: list[str]) -> dict[str, Player]:
    """For each of the names that is taken, who has it or one like it."""
    holders: dict[str, Player] = {}
    for column, key_of in (("skeleton", skeleton), ("spelling_key", spelling_key)):
        keys = {name: key_of(name) for name in names if "\0" not in name}
        players = Player.objects.in_bulk(keys.values(), field_name=column)
        holders |= {name: players[key] for name, key in keys.items() if key in players}
    return holders


def find_faults(picks: Sequence[Pick]) -> None:
    """Mark each ticked row whose name cannot be given."""
    holders, first = _holders_of([pick.text for pick in picks]), dict[str, Pick]()
    for pick in (pick for pick in picks if pick.is_ticked):
        try:
            name = choose_name(pick.text)
        except Problem as problem:
            pick.fault = problem.detail
            continue
        twins = [first.setdefault(key, pick) for key in _keys_of(name)]
        if UNREADABLE in name:
            pick.fault = str(WHICH_ENCODING)
        elif twin := next((each for each in twins if each is not pick), None):
            pick.fault = _(
                "Line {line} has this name, or one like it. Add an initial.", line=twin.row.line
            )
        elif holder := holders.get(pick.text):
            pick.fault = _(
                "{name} is taken. Add an initial.", name=quoted(holder.name, MAX_NAME_LENGTH)
            )


def team_of(pick: Pick) -> str:
    return pick.values.get("team", "").strip()


def find_team_faults(picks: Sequence[Pick]) -> None:
    """Mark each row whose team cannot have that name."""
    for pick in (pick for pick in picks if team_of(pick) and not pick.fault):
        try:
            if UNREADABLE in clean_label(team_of(pick)):
                pick.fault = str(WHICH_ENCODING)
        except Problem as problem:
            pick.fault = _("Its team cannot be made. {detail}", detail=problem.detail)


def find_moves(members: dict[Player, Pick]) -> list[Move]:
    """Of those whose rows name another team than theirs. An empty cell moves nobody."""
    chosen = chosen_teams(members)
    moves = (Move(member, chosen.get(member.pk), pick) for member, pick in members.items())
    return [
        move
        for move in moves
        if move.to and not (move.team and move.team.name_key == spelling_key(move.to))
    ]


def place_in_teams(names: dict[Player, str], by: Player | None) -> None:
    teams = {name: team_named(name) for name in dict.fromkeys(names.values()) if name}
    place_players({member: teams[name] for member, name in names.items() if name}, by)


@transaction.atomic
def import_roster(
    picks: Sequence[Pick], by: Player | None, left_out: Sequence[Pick] = ()
) -> list[Card]:
    """Each of the picks becomes a member. The next import will know them, and those left out."""
    members = [create_guest(pick.text, on_roster=True) for pick in picks]
    for member in members:
        summary = translate_lazy("Added from a roster")
        log.record(by, Category.LEAGUE, summary, player=member, subject_id=member.pk)
    RosterRow.objects.filter(digest__in=map(_name_digest, picks), player=None).delete()
    RosterRow.objects.bulk_create(
        RosterRow(digest=_name_digest(pick), cells_digest=_cells_digest(pick), player=member)
        for pick, member in zip_longest([*picks, *left_out], members)
    )
    place_in_teams(dict(zip(members, map(team_of, picks), strict=True)), by)
    return issue_cards(members)
