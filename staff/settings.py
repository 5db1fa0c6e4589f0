from typing import Any

# `staff` comes first, so that its templates replace the theme's.
ADMIN_APPS = ["staff", "unfold", "django.contrib.admin"]

_FELT_GREEN = {
    "50": "#ecfdf5",
    "100": "#d1fae5",
    "200": "#a7f3d0",
    "300": "#6ee7b7",
    "400": "#34d399",
    "500": "#10b981",
    "600": "#047857",
    "700": "#065f46",
    "800": "#064e3b",
    "900": "#053d2f",
    "950": "#022c22",
}
UNFOLD: dict[str, Any] = {
    "SITE_TITLE": "Patience League",
    "SITE_HEADER": "Patience League",
    "SITE_SYMBOL": "playing_cards",
    "SITE_FAVICONS": [{"rel": "icon", "href": "/static/web/icon.svg"}],
    "COLORS": {"primary": _FELT_GREEN},
    "LOGIN": {"form": "staff.forms.accounts.SignInForm"},
}
