from typing import Any

from django.templatetags.static import static
from django.urls import get_script_prefix

# `staff` comes first, so that its templates replace the theme's.
ADMIN_APPS = ["staff", "unfold", "django.contrib.admin"]

_SHADES = "50 100 200 300 400 500 600 700 800 900 950"
_GREENS = "#ecfdf5 #d1fae5 #a7f3d0 #6ee7b7 #34d399 #10b981 #047857 #065f46 #064e3b #053d2f #022c22"
UNFOLD: dict[str, Any] = {
    "SITE_SYMBOL": "playing_cards",
    "SITE_FAVICONS": [{"rel": "icon", "href": lambda _: static("web/icon.svg")}],
    "SITE_URL": lambda _: get_script_prefix(),
    "COLORS": {"primary": dict(zip(_SHADES.split(), _GREENS.split(), strict=True))},
    "LOGIN": {"form": "staff.forms.accounts.SignInForm"},
}
