from django.core.wsgi import get_wsgi_application

from common.environment import load_settings

load_settings()
application = get_wsgi_application()

from ops.management.database import exit_on_later_schema  # noqa: E402 (it imports models)

exit_on_later_schema()
