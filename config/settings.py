"""One settings module for both ways to run: embedded, or on Postgres and Redis."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any

import django_stubs_ext
from django.http.request import split_domain_port

from common.environment import (
    LISTENING_VARIABLE,
    BadSetting,
    backups_folder,
    data_folder,
    env,
    league_url,
    secret_key,
)
from ops import logs
from staff import settings as staff_settings

django_stubs_ext.monkeypatch()  # lets Django's classes take type parameters, as in ModelAdmin[Deal]

# The league

DATA_FOLDER = data_folder()
BACKUPS_FOLDER = backups_folder(DATA_FOLDER)
TIME_ZONE = env.str("PATIENCE_TIME_ZONE", "UTC")
TIME_ZONE_IS_SET = bool(env.str("PATIENCE_TIME_ZONE", ""))  # else the organiser chooses
GRACE_PERIOD = timedelta(minutes=env.int("PATIENCE_GRACE_MINUTES", 30))
DAYS_AHEAD = env.int("PATIENCE_DAYS_AHEAD", 14)
STOCK = env.int("PATIENCE_STOCK", 12)
THROTTLE = env.bool("PATIENCE_THROTTLE", default=True)
NEW_PLAYERS_PER_HOUR = env.int("PATIENCE_NEW_PLAYERS_PER_HOUR", 300)
WEB_WORKERS = env.int("PATIENCE_WEB_WORKERS", 1)

# Its address

PUBLIC_ORIGIN, BASE_PATH = league_url()
PUBLIC_URL = PUBLIC_ORIGIN + BASE_PATH  # it may be empty: make links with `common.urls`
FORCE_SCRIPT_NAME = BASE_PATH or None
_host, _, _port = os.environ.get(LISTENING_VARIABLE, "localhost:8000").rpartition(":")
LISTENING_AT = _host, int(_port)
_hosts = env.list("PATIENCE_ALLOWED_HOSTS", default=[])
HOSTS_ARE_SET = bool(_hosts or PUBLIC_URL)  # else `common.hosts` allows this machine's names
ALLOWED_HOSTS = [*_hosts, "localhost", "127.0.0.1", "[::1]"] if HOSTS_ARE_SET else ["*"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_ORIGIN.partition("://")[2])[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN]
if BASE_PATH:  # the site or league at the root sends its own cookies here too
    SESSION_COOKIE_NAME = f"patience_session{BASE_PATH.replace('/', '.')}"
    CSRF_COOKIE_NAME = f"patience_csrf{BASE_PATH.replace('/', '.')}"
    LANGUAGE_COOKIE_NAME = f"patience_language{BASE_PATH.replace('/', '.')}"
    SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = LANGUAGE_COOKIE_PATH = f"{BASE_PATH}/"
    MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
TRUSTED_PROXIES = env.int("PATIENCE_PROXIES", 0)
TRUSTS_LOCAL_PROXY = bool(PUBLIC_URL) and not env.str("PATIENCE_PROXIES", "")
if TRUSTED_PROXIES:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
SECURE_SSL_REDIRECT = env.bool("PATIENCE_HTTPS", default=False)
# What the separate settings tell of the address, for links that are made outside any request.
NAMED_HOST = next((host for host in _hosts if not host.startswith(("*", "."))), "")
_scheme = "https" if SECURE_SSL_REDIRECT else "http"
PROXY_URL = f"{_scheme}://{NAMED_HOST}" if NAMED_HOST and TRUSTED_PROXIES else ""

# Security

SECRET_KEY = secret_key("PATIENCE_SECRET_KEY", DATA_FOLDER)
CSRF_FAILURE_VIEW = "ops.addresses.csrf_failure"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT or PUBLIC_URL.startswith("https:")
if SECURE_SSL_REDIRECT:
    if not TRUSTED_PROXIES:
        raise BadSetting("PATIENCE_HTTPS", "needs PATIENCE_PROXIES: a proxy ends the TLS")
    if PUBLIC_URL.startswith("http:"):
        raise BadSetting("PATIENCE_HTTPS", "needs a PATIENCE_URL that starts with https://")
    SECURE_SSL_HOST = PUBLIC_ORIGIN.removeprefix("https://") or None
    SECURE_REDIRECT_EXEMPT = [r"(^|/)(healthz|readyz|metrics)$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = env.bool("PATIENCE_HSTS_SUBDOMAINS", default=False)
    SECURE_HSTS_PRELOAD = env.bool("PATIENCE_HSTS_PRELOAD", default=False)
    if SECURE_HSTS_PRELOAD and not SECURE_HSTS_INCLUDE_SUBDOMAINS:
        raise BadSetting("PATIENCE_HSTS_PRELOAD", "needs PATIENCE_HSTS_SUBDOMAINS, as browsers do")
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # these two are the operator's call
HOST_SECRET = env.str("PATIENCE_HOST_SECRET", "")
PRIVATE_WEBHOOKS = env.bool("PATIENCE_PRIVATE_WEBHOOKS", default=False)
PRIVATE_PUSH = env.bool("PATIENCE_PRIVATE_PUSH", default=False)
CORS_ALLOWED_ORIGINS = env.list("PATIENCE_CORS_ORIGINS", default=[])
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = ["Authorization", "Content-Type", "Idempotency-Key", "If-None-Match"]
CORS_EXPOSE_HEADERS = ["ETag", "Retry-After", "X-Request-ID"]

AUTH_USER_MODEL = "players.Player"
LOGIN_REDIRECT_URL = "admin:index"  # the theme's sign-in form sends no `next`
PASSWORD_HASHERS = ["players.passwords.NormalisingHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "players.passwords.RevokeTokensOnReset"},
]

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
if database_url := env.str("DATABASE_URL", ""):
    database = env.db_url_config(database_url)
    # A server that has vanished is a 503 within seconds, not a request that hangs.
    timeouts = {"connect_timeout": 2, "keepalives_idle": 10, "tcp_user_timeout": 15_000}
    database["ENGINE"] = "common.db.postgresql"
    database["OPTIONS"] = {**timeouts, "prepare_threshold": 2, **database.get("OPTIONS", {})}
    if database["OPTIONS"]["prepare_threshold"] == "off":  # behind a transaction pooler
        database["OPTIONS"]["prepare_threshold"] = None
        database["DISABLE_SERVER_SIDE_CURSORS"] = True
else:
    database = {
        "ENGINE": "common.db.sqlite",
        "NAME": DATA_FOLDER / "league.sqlite3",
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",  # stands in for the row locks that SQLite lacks
            "timeout": 20,
        },
    }
DATABASES = {"default": {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, **database}}

REDIS_URL = env.str("REDIS_URL", "")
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
    "league",
    "players",
    "games",
    "leaderboards",
    "events",
    "training",
    "matches",
    "play",
    "accounts",
    "notifications",
    "backup",
    "clients.web",
    "ops",
    "config",
]
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2200  # the preview of a plan has two for each row
MIDDLEWARE = [
    "ops.middleware.observe_requests",
    "ops.addresses.require_own_address",
    "django.middleware.security.SecurityMiddleware",
    *(["corsheaders.middleware.CorsMiddleware"] if CORS_ALLOWED_ORIGINS else []),
    "api.base.response_cache.cache_busy_pages",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.http.ConditionalGetMiddleware",
    "api.base.middleware.answer_api_requests",
    "clients.web.comments.strip_comments",
    "clients.web.builds.StaticFiles",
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
                "common.urls.context",
                "league.identity.context",
            ],
            "builtins": ["django.templatetags.i18n", "staff.templatetags.staff"],
        },
    }
]
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]  # those of the web client
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600  # a staff member's choice, in the admin's menu
LANGUAGE_COOKIE_HTTPONLY, LANGUAGE_COOKIE_SECURE = True, SESSION_COOKIE_SECURE
LOCALE_PATHS = [Path(__file__).parent.parent / "common" / "locale"]
UNFOLD = staff_settings.UNFOLD
STATIC_URL = f"{BASE_PATH}/static/"
WHITENOISE_USE_FINDERS = True  # no collectstatic step, so a read-only install works

# Watching it run

LOG_FORMAT = env.str("PATIENCE_LOG_FORMAT", "text" if os.isatty(2) else "json").lower()
LOGGING = logs.configuration(LOG_FORMAT, env.str("PATIENCE_LOG_LEVEL", "warning"))
METRICS_TOKEN = env.str("PATIENCE_METRICS_TOKEN", "")
HEARTBEAT_FILE = env("PATIENCE_HEARTBEAT_FILE", cast=Path, default=None)

# The API

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["api.base.access.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["api.base.access.InGoodStanding"],
    "DEFAULT_THROTTLE_CLASSES": ["common.throttling.RequestThrottle"],
    "DEFAULT_PARSER_CLASSES": ["api.base.json.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["api.base.json.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "api.base.json.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "api.base.schema.ReturnTypeSchema",
    "EXCEPTION_HANDLER": "api.base.errors.respond_to_exception",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Patience League",
    "DESCRIPTION": "Daily games of patience. Every error is `application/problem+json`.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVERS": [{"url": BASE_PATH}] if BASE_PATH else [],
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["api.base.document.complete"],
}
