from ops.management.commands import web


class Command(web.Command):
    help = "Another name for `web`."
