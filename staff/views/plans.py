from datetime import timedelta

from django.http import HttpResponse
from django.shortcuts import redirect

from cardrules.registry import RULESETS
from common.language import translate as _
from league.settings import local_date
from staff.curation import plans
from staff.curation.decks import warnings_about
from staff.forms.base import Form
from staff.forms.plans import PlanForm
from staff.models import Plan
from staff.views.base import StaffRequest, found, render
from staff.views.forms import form_for, refusals_on


def import_plan(request: StaffRequest) -> HttpResponse:
    form = form_for(request, PlanForm)
    if form.is_valid():
        with refusals_on(form):
            form.read()
            if "preview" not in request.POST:
                plan = plans.preview_plan(form.plan_file(), request.user)
                return redirect("admin:plan", plan.pk)
    if form.picks:
        return render(request, "plan_preview", _("Check the plan's rows"), form=form)
    recent = Plan.objects.defer("rows").select_related("by").order_by("-id")[:10]
    sample_days = [local_date() + timedelta(days=ahead) for ahead in (7, 8)]
    context = {"form": form, "plans": recent, "rulesets": RULESETS, "sample_days": sample_days}
    return render(request, "import_plan", _("Import a plan"), **context)


def plan(request: StaffRequest, plan_id: int) -> HttpResponse:
    """A POST confirms it. The page shows no deck, since any curator may open it."""
    plan = found(Plan.objects.all(), "plan", pk=plan_id)
    steps = plans.steps_of(plan)
    form = form_for(request, Form, replaced := plans.choices_replaced(steps))
    if form.is_valid():
        with refusals_on(form):
            plans.confirm_plan(plan, request.user)
            plans.apply_when_solved(plan)  # at once, if every deck already has its par
            return redirect("admin:plan", plan.pk)
    return render(
        request,
        "plan",
        str(plan),
        plan=plan,
        form=form,
        steps=steps,
        errors=map(_, plan.errors),
        replaced=replaced,
        solved=sum(step.is_solved for step in steps),
        warnings=warnings_about(step.row.given for step in steps),
    )
