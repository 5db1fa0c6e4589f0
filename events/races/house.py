"""House players: simulated rivals, so that there is always someone to race.

They are hidden players, so they are on no board but that of their race, and they have no rating.
`play/house.py` makes their moves.
"""

from typing import NamedTuple

from django.db import IntegrityError, transaction

from common.codes import random_code
from players.models import Player


class Strength(NamedTuple):
    skill: int  # of the solver's simulated players, from 0 to 7
    seconds_a_move: float


STRENGTHS = {
    "Novice": Strength(skill=1, seconds_a_move=3.0),
    "Regular": Strength(skill=4, seconds_a_move=2.4),
    "Expert": Strength(skill=7, seconds_a_move=1.8),
}


def house_players() -> list[Player]:
    """One of each strength, made when first needed."""
    known = {strength_of(player): player for player in Player.objects.filter(is_house=True)}
    return [known.get(strength) or _create(strength) for strength in STRENGTHS]


def strength_of(player: Player) -> str:
    return player.name.split()[1]


def _create(strength: str) -> Player:
    try:
        return _create_as(f"House {strength}")
    except IntegrityError:  # a person took it, or one that looks like it, before it was reserved
        return _create_as(f"House {strength} {random_code(4)}")


@transaction.atomic
def _create_as(name: str) -> Player:
    return Player.objects.create_user(name, is_house=True, is_bot=True, is_hidden=True)
