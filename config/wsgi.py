from django.core.wsgi import get_wsgi_application

from config.environment import load_settings

load_settings()
application = get_wsgi_application()
