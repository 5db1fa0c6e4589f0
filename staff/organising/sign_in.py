"""Setting up the ways to sign in with an account elsewhere."""

from django.db import transaction

from common.language import translate_lazy as _
from common.problems import Problem
from league.models import Provider
from league.settings import change_league
from players.models import Player
from players.openid import discover
from staff import log
from staff.models import Category


def save_provider(old: Provider | None, new: Provider, by: Player | None) -> None:
    """The provider is asked first, so that no lock waits for it."""
    new.metadata = discover(new.issuer)
    new.issuer = new.metadata["issuer"]  # which may end in a slash
    if not new.client_secret:
        if not old or old.issuer != new.issuer:  # or another server would be sent the old one's
            raise Problem("invalid_request", _("Give the client secret for this issuer."))
        new.client_secret = old.client_secret
    with transaction.atomic():
        Provider.objects.all().delete()
        new.save()
        change_league(provider=new)
        limits = [each for each in (new.domain, new.group) if each] or _("anyone")
        summary = _(
            "Set the OpenID provider to {issuer}, for {limits}", issuer=new.issuer, limits=limits
        )
        log.record(by, Category.LEAGUE, summary)


@transaction.atomic
def remove_provider(by: Player) -> None:
    """Its identities stay, and work again if the same issuer comes back."""
    change_league(provider=None)
    Provider.objects.all().delete()
    log.record(by, Category.LEAGUE, _("Removed the OpenID provider"))
