"""Words of the theme, which brings no catalogue, and of Django where we word them differently."""

from django.utils.translation import gettext_noop as _

_MARKED = (
    *(_("Light"), _("Dark"), _("System"), _("Go back"), _("Return to site")),
    *(_("Welcome back to"), _("Forgotten your password or username?")),
    _("You have been successfully logged out from the administration"),
    *(_("Mon"), _("Tue"), _("Wed"), _("Thu"), _("Fri"), _("Sat"), _("Sun")),
)
