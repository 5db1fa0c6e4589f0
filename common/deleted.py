"""A deleted account keeps its place in final results, without its id or name."""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

from django.utils.translation import gettext


class PlayerNameJson(TypedDict):
    id: int
    name: str


class DeletedPlayerJson(TypedDict):
    id: None
    name: None
    deleted: Literal[True]


PlayerOrDeletedJson = PlayerNameJson | DeletedPlayerJson


def player_or_deleted(player_id: int | None, name: str | None) -> PlayerOrDeletedJson:
    if player_id is None or name is None:
        return {"id": None, "name": None, "deleted": True}
    return {"id": player_id, "name": name}


def name_of(player: Mapping[str, Any]) -> str:
    """For files and chat posts."""
    return gettext("Deleted account") if player.get("deleted") else player["name"]
