from typing import Any

ADMIN_APPS = ["unfold", "django.contrib.admin", "staff"]
UNFOLD: dict[str, Any] = {"SITE_HEADER": "Patience League"}
