# Copy .env.example to .env and fill it in, then: docker compose up --detach --build
# Needs Compose 2.24 or later, for an env_file that may be missing.
name: patience-league

x-logging: &logging
  driver: local # rotates

x-environment: &environment
  DATABASE_URL: postgres://patience@postgres/patience
  PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
  REDIS_URL: redis://redis/0
  PATIENCE_SECRET_KEY: ${PATIENCE_SECRET_KEY:?Set it in .env}
  # A proxy on this host reaches the container from Docker's gateway, and not from loopback.
  PATIENCE_PROXIES: ${PATIENCE_PROXIES:-${PATIENCE_URL:+1}}
  PATIENCE_WEB_WORKERS: ${PATIENCE_WEB_WORKERS:-2}
  PATIENCE_LOG_LEVEL: ${PATIENCE_LOG_LEVEL:-info}

x-league: &league
  build: .
  env_file:
    - path: .env
      required: false
  environment: *environment
  volumes:
    - league:/data # the compiled solver; nothing that needs a backup
    - backups:/data/backups
  read_only: true
  tmpfs: /tmp
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging: *logging

x-celery: &celery
  <<: *league
  environment:
    <<: *environment
    PATIENCE_HEARTBEAT_FILE: /tmp/heartbeat
  healthcheck:
    test: ["CMD-SHELL", "find $$PATIENCE_HEARTBEAT_FILE -mmin -5 | grep -q ."]
    interval: 5s
    start_period: 3m
  # The verify worker goes first: it compiles the solver for all, and awaits the first result.
  depends_on: &after-verify
    verify:
      condition: service_healthy

services:
  postgres:
    image: postgres:17
    user: postgres
    environment:
      POSTGRES_USER: patience
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    shm_size: 256m
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "patience"]
      interval: 5s
      start_period: 1m
    restart: unless-stopped
    logging: *logging

  redis:
    image: redis:7
    user: redis
    # It holds nothing that must last, so it saves nothing and may forget.
    command: [redis-server, --save, "", --maxmemory, 128mb, --maxmemory-policy, allkeys-lru]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s
    restart: unless-stopped
    logging: *logging

  migrate:
    <<: *league
    command: patience manage prepare
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy

  verify:
    <<: *celery
    command: celery --quiet --app config worker --queues verify --concurrency 1
    depends_on:
      migrate:
        condition: service_completed_successfully

  events:
    <<: *celery
    command: celery --quiet --app config worker --queues events --pool solo

  hints:
    <<: *celery
    command: celery --quiet --app config worker --queues hints,review --concurrency 1
    cpu_shares: 512

  deals:
    <<: *celery
    command: celery --quiet --app config worker --queues deals --concurrency 1
    cpu_shares: 128

  webhooks:
    <<: *celery
    command: celery --quiet --app config worker --queues webhooks --pool solo
    cpu_shares: 512

  beat:
    <<: *celery
    command: celery --quiet --app config beat

  web:
    <<: *league
    command: patience manage web --host 0.0.0.0 --port 8000
    ports:
      - 127.0.0.1:8000:8000 # for a proxy on this host; requests and WebSockets alike
    ulimits:
      nofile: 32768 # each WebSocket takes one
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/readyz", timeout=5)
      interval: 10s
      start_period: 1m
    depends_on: *after-verify

volumes:
  backups:
  league:
  postgres:
