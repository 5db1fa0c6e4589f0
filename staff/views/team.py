from django.http import HttpResponse

from common.language import translate as _
from common.language import translate_lazy
from staff.forms.accounts import DropRoleForm, RolesForm
from staff.team import add_roles, members, player_named, set_roles
from staff.views.base import StaffRequest, done, render
from staff.views.forms import form_for, refusals_on, report_errors, require_as_shown

_DROPPED = {
    "curator": translate_lazy("{member} is no longer a curator."),
    "moderator": translate_lazy("{member} is no longer a moderator."),
}


def team(request: StaffRequest) -> HttpResponse:
    """The form only gives roles. Each is taken away by a button of its own."""
    held = members()
    state = [(member.pk, roles) for member, roles in held.items()]
    if "drop" not in request.POST:
        form = form_for(request, RolesForm, state)
    elif (dropping := DropRoleForm(request.POST)).is_valid():
        require_as_shown(request, state)
        member, role = player_named(dropping.cleaned_data["name"]), dropping.cleaned_data["drop"]
        kept = set(held.get(member, [])) - {role}
        set_roles(member.name, kept, request.user)
        outcome = _DROPPED[role] if kept else _("{member} is off the staff.")
        return done(request, outcome.format(member=member), "team")
    else:
        report_errors(request, dropping)
        form = RolesForm()
    if form.is_valid():
        with refusals_on(form):
            member = add_roles(by=request.user, **form.cleaned_data)
            return done(request, _("The roles of {member} are saved.", member=member), "team")
    return render(request, "team", _("Staff"), form=form, members=held, state=state)
