"""The web server: Uvicorn, with a bound on all that a client can make it hold."""
