"""What every view shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django_stubs_ext import StrOrPromise

from cardrules.errors import RulesError
from common.problems import NotFound, Problem
from games.models import Challenge
from leaderboards.boards.base import BaseBoard
from leaderboards.boards.paging import Cursor, Page, page_at, top_page
from players.models import Player

PAGE_SIZE = 50

AnyForm = TypeVar("AnyForm", bound=Form)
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


def form_for(request: HttpRequest, form_class: type[AnyForm], **initial: Any) -> AnyForm:
    """Filled in if the request is a POST."""
    if request.method == "POST":
        return form_class(request.POST, request.FILES)
    return form_class(initial=initial)


@contextmanager
def refusals_on(form: Form) -> Iterator[None]:
    """Show a refusal above the form, which keeps what was typed."""
    try:
        yield
    except (Problem, RulesError) as refusal:
        for line in str(refusal).split("\n"):
            form.add_error(None, line)
    except ValidationError as refusal:  # from a model's own checks
        form.add_error(None, refusal.messages)


def found(rows: QuerySet[AnyModel], thing: str, **lookup: Any) -> AnyModel:
    if (row := rows.filter(**lookup).first()) is None:
        raise NotFound(thing)
    return row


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
