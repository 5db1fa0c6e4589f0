"""Running a league: supervisor, web server, embedded broker, commands, logs, metrics, probes."""
