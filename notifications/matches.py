"""What the feed says of matches and divisions."""

from collections.abc import Sequence

from league.feed import Data
from league.models import FeedEntry
from matches.describing import describe_matches
from matches.divisions.describing import describe_tables
from matches.divisions.tables import with_draws
from matches.models import Match
from players.models import Player


def describe_decided(entries: Sequence[FeedEntry], reader: Player | None) -> dict[int, Data]:
    ids = {entry.pk: entry.about["match"] for entry in entries}
    matches = list(Match.objects.visible_to(reader).filter(pk__in=ids.values()))
    described = {each["id"]: each for each in describe_matches(matches, reader)}
    return {pk: dict(described[match]) for pk, match in ids.items() if match in described}


def describe_divisions(entries: Sequence[FeedEntry], reader: Player | None) -> dict[int, Data]:
    ids = {entry.pk: entry.about["division"] for entry in entries}
    tables = describe_tables(list(with_draws().filter(pk__in=ids.values())), reader)
    return {pk: dict(tables[division]) for pk, division in ids.items()}
