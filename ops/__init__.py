"""Running a league: supervisor, web server, embedded broker, backups, logs, metrics, probes."""
