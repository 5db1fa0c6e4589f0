"""Recovery codes in the admin: showing a new one, and signing in with one."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.language import translate as _
from common.problems import Forbidden
from common.throttling import client_address
from players.codes import IssuedCode, find_code, issue_code, redeem_code
from players.models import CodeKind, Player
from staff.forms.accounts import RecoveryForm
from staff.views.base import StaffRequest, render
from staff.views.forms import form_for, refusals_on

_IS_DUE = "recovery_code_is_due"


def promise_recovery_code(request: HttpRequest) -> None:
    """After a new password. The next page makes the code, so that no session has to hold it."""
    request.session[_IS_DUE] = True


def promised_recovery_code(request: StaffRequest) -> IssuedCode | None:
    is_due = request.session.pop(_IS_DUE, False)
    return issue_code(request.user, CodeKind.RECOVERY) if is_due else None


def password_changed(request: StaffRequest) -> HttpResponse:
    recovery = promised_recovery_code(request)
    return render(request, "password_changed", _("Your password is changed"), recovery=recovery)


def recover(request: HttpRequest) -> HttpResponse:
    """It needs no sign-in: a recovery code, or a reset link's, stands in for that."""
    form = form_for(request, RecoveryForm)
    if form.is_valid():
        with refusals_on(form):
            code = find_code(form.cleaned_data["code"].rpartition("#")[2], client_address(request))
            if not code.player.is_staff:
                raise Forbidden(
                    "no_role", _("That is a player's code. Use it in the game instead.")
                )
            redeem_code(code, form.cleaned_data["password"])
            login(request, Player.objects.get(pk=code.player_id))
            promise_recovery_code(request)
            return redirect("admin:password_change_done")
    return render(request, "recover", _("Get your account back"), form=form)
