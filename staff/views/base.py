"""What every view shares."""

from dataclasses import dataclass
from typing import Any, TypeVar

from django.contrib import messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django_stubs_ext import StrOrPromise

from common.problems import NotFound, or_not_found
from games.models import Challenge
from leaderboards.boards.base import BaseBoard
from leaderboards.boards.paging import Cursor, Page, page_at, top_page
from players.models import Player

PAGE_SIZE = 50

AnyModel = TypeVar("AnyModel", bound=Model)


class StaffRequest(HttpRequest):
    user: Player


def render(
    request: HttpRequest, template: str, title: StrOrPromise, **context: Any
) -> TemplateResponse:
    return TemplateResponse(request, f"staff/{template}.html", {"title": title, **context})


def done(
    request: StaffRequest, message: StrOrPromise, page: str, *arguments: object
) -> HttpResponse:
    messages.success(request, message)
    return redirect(f"admin:{page}", *arguments)


def found(rows: QuerySet[AnyModel], thing: str, **lookup: Any) -> AnyModel:
    return or_not_found(rows.filter(**lookup).first(), thing)


@dataclass(frozen=True)
class Listing:
    rows: list[Any]
    previous: int | None = None
    next: int | None = None


def listing(request: StaffRequest, rows: QuerySet[Any], size: int = PAGE_SIZE) -> Listing:
    """One page of rows. Django's paginator would count them all."""
    asked = request.GET.get("page", "")
    number = max(1, int(asked)) if asked.isdecimal() and len(asked) < 6 else 1
    page = list(rows[(number - 1) * size : number * size + 1])
    return Listing(page[:size], number - 1 or None, number + 1 if len(page) > size else None)


def board_page(request: StaffRequest, board: BaseBoard) -> Page:
    if not (cursor := request.GET.get("cursor")):
        return top_page(board, PAGE_SIZE)
    try:
        place = Cursor.parse(cursor)
    except ValueError:
        raise NotFound("page") from None
    return page_at(board, place, PAGE_SIZE)


def board_url(challenge: Challenge) -> str:
    if challenge.is_daily:
        return reverse("admin:board", args=[challenge.date, challenge.ruleset])
    return reverse("admin:round_board", args=[challenge.pk])
