"""One settings module for both ways to run: embedded, or on Postgres and Redis."""

import os
from datetime import timedelta
from typing import Any

import django_stubs_ext

from config import environment as env
from config import logs
from staff import settings as staff_settings

django_stubs_ext.monkeypatch()  # lets Django's classes take type parameters, as in ModelAdmin[Deal]

# The league

DATA_FOLDER = env.data_folder()
TIME_ZONE = env.time_zone("PATIENCE_TIME_ZONE")
GRACE_PERIOD = timedelta(minutes=env.number("PATIENCE_GRACE_MINUTES", 30, range(721)))
DAYS_AHEAD = env.number("PATIENCE_DAYS_AHEAD", 14, range(1, 367))
THROTTLE = env.switch("PATIENCE_THROTTLE", default=True)
NEW_PLAYERS_PER_HOUR = 300
WEB_WORKERS = env.number("PATIENCE_WEB_WORKERS", 1, range(1, 257))

# Security

SECRET_KEY = env.secret_key("PATIENCE_SECRET_KEY", DATA_FOLDER)
ALLOWED_HOSTS = [*env.hosts("PATIENCE_ALLOWED_HOSTS"), "localhost", "127.0.0.1", "[::1]"]
TRUSTED_PROXIES = env.number("PATIENCE_PROXIES", 0, range(10))
if TRUSTED_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if env.switch("PATIENCE_HTTPS", default=False):
    if not TRUSTED_PROXIES:
        raise env.BadSetting("PATIENCE_HTTPS", "needs PATIENCE_PROXIES: a proxy ends the TLS")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
CORS_ALLOWED_ORIGINS = env.origins("PATIENCE_CORS_ORIGINS")
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = ["Authorization", "Content-Type", "Idempotency-Key", "If-None-Match"]
CORS_EXPOSE_HEADERS = ["ETag", "Retry-After", "X-Request-ID"]

AUTH_USER_MODEL = "players.Player"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
if database := env.postgres("DATABASE_URL"):
    # A server that has vanished is a 503 within seconds, not a request that hangs.
    timeouts = {"connect_timeout": 2, "keepalives_idle": 10, "tcp_user_timeout": 15_000}
    database["ENGINE"] = "common.db.postgresql"
    database["OPTIONS"] = {**timeouts, "prepare_threshold": 2, **database.get("OPTIONS", {})}
else:
    database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_FOLDER / "league.sqlite3",
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",  # stands in for the row locks that SQLite lacks
            "timeout": 20,
        },
    }
DATABASES = {"default": {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, **database}}

REDIS_URL = env.redis("REDIS_URL")
# Nothing is lost when Redis is away, so a request never waits long for it.
REDIS_TIMEOUTS = {"socket_connect_timeout": 0.08, "socket_timeout": 0.08}

# Django

INSTALLED_APPS = [
    *staff_settings.ADMIN_APPS,
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "players",
    "games",
    "leaderboards",
    "play",
    "accounts",
    "clients.web",
    "config",
]
MIDDLEWARE = [
    "config.middleware.observe_requests",
    "django.middleware.security.SecurityMiddleware",
    *(["corsheaders.middleware.CorsMiddleware"] if CORS_ALLOWED_ORIGINS else []),
    "common.api.response_cache.cache_busy_pages",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "common.api.middleware.answer_api_requests",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
UNFOLD = staff_settings.UNFOLD
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # no collectstatic step, so a read-only install works

# Watching it run

LOG_FORMAT = env.choice("PATIENCE_LOG_FORMAT", ("json", "text"), "text" if os.isatty(2) else "json")
LOGGING = logs.configuration(
    LOG_FORMAT, env.choice("PATIENCE_LOG_LEVEL", ("info", "warning"), "warning")
)
METRICS_TOKEN = env.secret("PATIENCE_METRICS_TOKEN", min_length=16)
HEARTBEAT_FILE = env.file_to_write("PATIENCE_HEARTBEAT_FILE")

# The API

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["players.api.access.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["players.api.access.InGoodStanding"],
    "DEFAULT_THROTTLE_CLASSES": ["common.throttling.RequestThrottle"],
    "DEFAULT_PARSER_CLASSES": ["common.api.json.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["common.api.json.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "common.api.json.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "common.api.errors.respond_to_exception",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Patience League",
    "DESCRIPTION": "Daily Accordion and All in a Row. Every error is `application/problem+json`.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["common.api.schema.add_problem_responses"],
}
