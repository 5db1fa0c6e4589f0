"""Webhooks. No log entry or message holds an address, a token or a secret."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, OuterRef, Q, Subquery
from django.http import HttpResponse
from django.urls import reverse
from django.utils.functional import lazy
from django_stubs_ext import StrOrPromise

from common.language import translate as _
from common.language import translate_lazy
from common.problems import Problem
from common.urls import public_url
from league.models import FeedType
from league.webhooks.models import Delivery, Format, Webhook, new_secret
from notifications.webhooks import changes
from notifications.webhooks.outbox import KEPT_FOR
from staff import log
from staff.forms.webhooks import (
    TELEGRAM_API,
    TYPES,
    ChangeTelegramForm,
    ChangeWebhookForm,
    TelegramForm,
    WebhookForm,
)
from staff.models import Category
from staff.views.base import StaffRequest, done, found, listing, render
from staff.views.forms import form_for, refusals_on


def webhooks(request: StaffRequest) -> HttpResponse:
    tried = Delivery.objects.filter(webhook=OuterRef("pk")).exclude(reply="").order_by("-tried_at")
    rows = Webhook.objects.order_by("id").annotate(
        pending=Count("deliveries", filter=Q(deliveries__status=Delivery.Status.PENDING)),
        failed=Count("deliveries", filter=Q(deliveries__status=Delivery.Status.FAILED)),
        reply=Subquery(tried.values("reply")[:1]),
    )
    return render(request, "webhooks", _("Webhooks"), webhooks=rows)


def new_webhook(request: StaffRequest) -> HttpResponse:
    """A chat begins with one post a day, and a site with everything."""
    format = request.GET.get("format", Format.SLACK)
    types = list(TYPES) if format == Format.JSON else [FeedType.DAY_CLOSED]
    form: WebhookForm
    if format == Format.TELEGRAM:
        form = form_for(request, TelegramForm, types=types, is_on=True, address=TELEGRAM_API)
    else:
        form = form_for(request, WebhookForm, types=types, is_on=True, format=format)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            hook = changes.add_webhook(**{"format": format, **form.cleaned_data})
            return _logged(request, hook, translate_lazy("Added {webhook}", webhook=hook))
    back = reverse("admin:webhooks")
    return render(request, "form_page", _("New webhook"), form=form, button=_("Add"), back=back)


def webhook(request: StaffRequest, webhook_id: int) -> HttpResponse:
    hook = found(Webhook.objects.all(), "webhook", pk=webhook_id)
    if request.method == "POST":
        return _send(request, hook)
    page = listing(request, hook.deliveries.select_related("entry").order_by("-id"))
    return render(
        request,
        "webhook",
        _("Webhook {number}", number=hook.pk),
        webhook=hook,
        types=[label for name, label in TYPES.items() if name in hook.types],
        deliveries=page,
        is_sending=hook.is_on and any(each.due_at and not each.tries for each in page.rows),
        links_to=public_url(),
        kept_for=KEPT_FOR,
        actions=log.history_of(Category.WEBHOOK, hook.pk)[:10],
    )


@transaction.atomic
def _send(request: StaffRequest, hook: Webhook) -> HttpResponse:
    if (number := request.POST.get("delivery")) is None:
        changes.send_test(hook)
        return _logged(request, hook, translate_lazy("Queued a test for {webhook}", webhook=hook))
    if not (number.isdecimal() and len(number) < 19):
        raise Problem("unknown_change", _("Use one of the buttons on the webhook's page."))
    delivery = found(hook.deliveries.all(), "delivery", pk=number)
    changes.send_again(delivery)
    summary = translate_lazy(
        "Queued {delivery} again for {webhook}", delivery=delivery, webhook=hook
    )
    return _logged(request, hook, summary)


def edit_webhook(request: StaffRequest, webhook_id: int) -> HttpResponse:
    hook = found(Webhook.objects.all(), "webhook", pk=webhook_id)
    names = [*WebhookForm.base_fields, "secret", "bot_token", "chat"]
    before = {name: getattr(hook, name) for name in names}
    form_class = ChangeTelegramForm if hook.format == Format.TELEGRAM else ChangeWebhookForm
    form: WebhookForm = form_for(request, form_class, before, **before)
    keeps_token = form.is_valid() and form.cleaned_data.get("bot_token") == ""
    if keeps_token and form.cleaned_data["address"] != hook.address:  # or one could read it there
        form.add_error("bot_token", _("For another server, paste the token again."))
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            fields = form.cleaned_data.copy()
            fields["secret"] = new_secret() if fields.pop("renew_secret", False) else hook.secret
            fields["bot_token"] = fields.get("bot_token") or hook.bot_token
            changed = {name: value for name, value in fields.items() if value != before[name]}
            if not changed:
                return done(request, _("Nothing was changed."), "webhook", hook.pk)
            changes.change_webhook(hook, **changed)
            return _logged(request, hook, lazy(_change_in_words, str)(hook, changed))
    back = reverse("admin:webhook", args=[hook.pk])
    context = {"form": form, "state": before, "button": _("Save"), "back": back}
    title = _("Change webhook {number}", number=hook.pk)
    return render(request, "form_page", title, **context)


def _change_in_words(hook: Webhook, changed: Iterable[str]) -> str:
    words = {
        "address": _("new address"),
        "bot_token": _("new token"),
        "chat": _("new chat"),
        "format": _("new format"),
        "is_on": _("switched on") if hook.is_on else _("switched off"),
        "names_members": _("names members") if hook.names_members else _("names no members"),
        "secret": _("new secret"),
        "types": _("new types"),
    }
    listed = ", ".join(words[name] for name in changed)
    return _("Changed {webhook}: {changes}", webhook=hook, changes=listed)


def delete_webhook(request: StaffRequest, webhook_id: int) -> HttpResponse:
    hook = found(Webhook.objects.all(), "webhook", pk=webhook_id)
    if request.method != "POST":
        back = reverse("admin:webhook", args=[hook.pk])
        context = {"webhook": hook, "back": back, "button": _("Delete"), "is_harsh": True}
        title = _("Delete webhook {number}", number=hook.pk)
        return render(request, "webhook_delete", title, **context)
    with transaction.atomic():
        summary = translate_lazy("Deleted {webhook}", webhook=hook)
        action = log.record(request.user, Category.WEBHOOK, summary, subject_id=hook.pk)
        hook.delete()
    return done(request, f"{action}.", "webhooks")


def _logged(request: StaffRequest, hook: Webhook, summary: StrOrPromise) -> HttpResponse:
    log.record(request.user, Category.WEBHOOK, summary, subject_id=hook.pk)
    return done(request, f"{summary}.", "webhook", hook.pk)
