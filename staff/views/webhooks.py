"""Webhooks. No log entry or message holds an address or a secret."""

from django.db import transaction
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpResponse
from django.urls import reverse

from common.problems import Problem
from league.webhooks.models import Delivery, Webhook, new_secret
from notifications.webhooks import changes
from notifications.webhooks.outbox import KEPT_FOR
from staff import log
from staff.forms.webhooks import TYPES, ChangeWebhookForm, WebhookForm
from staff.models import Category
from staff.views.base import StaffRequest, done, form_for, found, listing, refusals_on, render
from staff.views.forms import require_as_shown


def webhooks(request: StaffRequest) -> HttpResponse:
    tried = Delivery.objects.filter(webhook=OuterRef("pk")).exclude(reply="").order_by("-tried_at")
    rows = Webhook.objects.order_by("id").annotate(
        pending=Count("deliveries", filter=Q(deliveries__status=Delivery.Status.PENDING)),
        failed=Count("deliveries", filter=Q(deliveries__status=Delivery.Status.FAILED)),
        reply=Subquery(tried.values("reply")[:1]),
    )
    return render(request, "webhooks", "Webhooks", webhooks=rows)


def new_webhook(request: StaffRequest) -> HttpResponse:
    form = form_for(request, WebhookForm, types=list(TYPES), is_on=True)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            hook = changes.add_webhook(**form.cleaned_data)
            return _logged(request, hook, f"Added {hook}")
    back = reverse("admin:webhooks")
    return render(request, "form_page", "New webhook", form=form, button="Add", back=back)


def webhook(request: StaffRequest, webhook_id: int) -> HttpResponse:
    hook = found(Webhook.objects.all(), "webhook", pk=webhook_id)
    if request.method == "POST":
        return _send(request, hook)
    page = listing(request, hook.deliveries.select_related("entry").order_by("-id"))
    return render(
        request,
        "webhook",
        f"Webhook {hook.pk}",
        webhook=hook,
        types=[label for name, label in TYPES.items() if name in hook.types],
        deliveries=page,
        is_sending=hook.is_on and any(each.due_at and not each.tries for each in page.rows),
        kept_for=KEPT_FOR,
        actions=log.history_of(Category.WEBHOOK, hook.pk)[:10],
    )


@transaction.atomic
def _send(request: StaffRequest, hook: Webhook) -> HttpResponse:
    if (number := request.POST.get("delivery")) is None:
        changes.send_test(hook)
        return _logged(request, hook, f"Queued a test for {hook}")
    if not (number.isdecimal() and len(number) < 19):
        raise Problem("unknown_change", "Use one of the buttons on the webhook's page.")
    delivery = found(hook.deliveries.all(), "delivery", pk=number)
    changes.send_again(delivery)
    return _logged(request, hook, f"Queued {delivery} again for {hook}")


def edit_webhook(request: StaffRequest, webhook_id: int) -> HttpResponse:
    hook = found(Webhook.objects.all(), "webhook", pk=webhook_id)
    before = {name: getattr(hook, name) for name in [*WebhookForm.base_fields, "secret"]}
    form = form_for(request, ChangeWebhookForm, **before)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            require_as_shown(request, before)
            fields = form.cleaned_data.copy()
            fields["secret"] = new_secret() if fields.pop("renew_secret") else hook.secret
            changed = {name: value for name, value in fields.items() if value != before[name]}
            if not changed:
                return done(request, "Nothing was changed.", "webhook", hook.pk)
            changes.change_webhook(hook, **changed)
            switches = {
                "is_on": f"switched {'on' if hook.is_on else 'off'}",
                "names_members": "names members" if hook.names_members else "names no members",
            }
            words = ", ".join(switches.get(name, f"new {name}") for name in changed)
            return _logged(request, hook, f"Changed {hook}: {words}")
    back = reverse("admin:webhook", args=[hook.pk])
    context = {"form": form, "state": before, "button": "Save", "back": back}
    return render(request, "form_page", f"Change webhook {hook.pk}", **context)


def delete_webhook(request: StaffRequest, webhook_id: int) -> HttpResponse:
    hook = found(Webhook.objects.all(), "webhook", pk=webhook_id)
    if request.method != "POST":
        back = reverse("admin:webhook", args=[hook.pk])
        context = {"webhook": hook, "back": back, "button": "Delete", "is_harsh": True}
        return render(request, "webhook_delete", f"Delete webhook {hook.pk}", **context)
    with transaction.atomic():
        action = log.record(request.user, Category.WEBHOOK, f"Deleted {hook}", subject_id=hook.pk)
        hook.delete()
    return done(request, f"{action}.", "webhooks")


def _logged(request: StaffRequest, hook: Webhook, summary: str) -> HttpResponse:
    log.record(request.user, Category.WEBHOOK, summary, subject_id=hook.pk)
    return done(request, f"{summary}.", "webhook", hook.pk)
