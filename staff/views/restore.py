from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from common.problems import Problem
from common.throttling import client_address
from staff.organising.restoring import receive_part


class PartForm(forms.Form):
    """With no `offset` and `size`, the part is the whole file."""

    code = forms.CharField(max_length=100)
    file = forms.FileField()
    offset = forms.IntegerField(min_value=0, required=False)
    size = forms.IntegerField(min_value=0, required=False, help_text="Of the whole file.")


@require_POST
def restore_upload(request: HttpRequest) -> HttpResponse:
    """For the set-up page's script, which shows the answer."""
    form = PartForm(request.POST, request.FILES)
    if not form.is_valid():
        return _say("Give the set-up code, and a backup that is not empty.", 400)
    given = form.cleaned_data
    part, offset, size = given["file"].read(), given["offset"] or 0, given["size"] or 0
    try:
        is_restored = receive_part(given["code"], client_address(request), part, offset, size)
    except Problem as problem:
        return _say(problem.detail, problem.status)
    return _say("The league is restored.", 200) if is_restored else _say("Send the next part.", 202)


def _say(text: str, status: int) -> HttpResponse:
    return HttpResponse(text, "text/plain; charset=utf-8", status)
