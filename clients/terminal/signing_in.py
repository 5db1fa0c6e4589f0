"""Being someone to the server: a saved player, a new guest, an invited member or a sign-in."""

from rich.console import Console

from clients.terminal.drawing import plain
from clients.terminal.entering import is_unnamed_guest, page_of, read_invitation
from clients.terminal.prompts import NO_SUCH_CHOICE, ask, confirm
from clients.terminal.server import Json, Refused, Server
from clients.terminal.tokens import load_token, save_token

WAYS_IN = "Type: join INVITATION, signin (with a password), signin CODE, quit."
NO_SIGN_UP = "Sign in on the web, and get a code on your account page. Type: signin CODE, quit."


def identify(server: Server, console: Console, league: Json, link: str) -> bool:
    """False if the visitor gives up. A link may be the league's invitation, or a sign-in code."""
    saved = load_token(server.url)
    me = _resume(server, saved)
    if page_of(link) in ("signin", "recover"):
        sign_in(server, console, link)
    elif me:
        if league["reading"] == "members" and (me["banned"] or me["former"]):
            console.print(plain(f"{me['name']} can no longer play here."))
            server.token = None
            return _ask_for_a_way_in(server, console, league)
    elif page_of(link) == "welcome":
        _join(server, console, link)
    elif league["joining"] != "open":
        if saved:
            console.print("You have been signed out.")
        return _ask_for_a_way_in(server, console, league)
    else:
        if saved:
            console.print("You have been signed out, and are a new guest. Type signin to return.")
        _remember(server, server.post("/players"))
    return True


def sign_in(server: Server, console: Console, typed_code: str = "") -> None:
    """By a code or its link, or else by name and password."""
    me = server.get("/me") if server.token else None
    if me and me["guest"]:
        console.print("Signing in leaves this guest's games behind; register keeps them.")
    # A guest's groups, events and duels pass on. By a code, a named one may be somebody else.
    hands_over = me and (is_unnamed_guest(me) if typed_code else me["guest"])
    guest = {"guest_token": server.token} if hands_over else {}
    if not typed_code:
        _remember(server, server.post("/tokens", **_ask_credentials(console), **guest))
    elif not me or confirm(console, f"Sign in by this code, in place of {me['name']}?"):
        _redeem(server, console, code=read_invitation(typed_code).code, **guest)


def _redeem(server: Server, console: Console, **proof: object) -> None:
    try:
        player = server.post("/tokens", **proof)
    except Refused as refusal:
        if refusal.code != "password_required":
            raise
        password = ask(console, "New password: ", secret=True)
        player = server.post("/tokens", **proof, new_password=password)
    _remember(server, player)
    if recovery := player.get("recovery_code"):
        console.print(plain(f"Write down your new recovery code: {recovery['code']}"))


def register(server: Server, console: Console) -> None:
    if server.get("/me")["guest"]:
        server.patch("/me", **_ask_credentials(console))
    else:
        console.print("You have an account already. Type signin to use another.")


def _ask_credentials(console: Console) -> dict[str, str]:
    return {"name": ask(console, "Name: "), "password": ask(console, "Password: ", secret=True)}


def _resume(server: Server, token: str | None) -> Json | None:
    server.token = token
    try:
        return server.get("/me")
    except Refused as refusal:
        if refusal.code not in ("not_authenticated", "invalid_token", "members_only"):
            raise
    server.token = None
    return None


def _ask_for_a_way_in(server: Server, console: Console, league: Json) -> bool:
    is_closed = league["joining"] == "closed"
    who = "for its members only" if is_closed or league["reading"] == "members" else "by invitation"
    console.print(plain(f"{league['name']} is {who}.", "bold"))
    for line in league["welcome"].splitlines():
        console.print(plain(line))
    if league["contact"]:
        console.print(plain(f"Its organiser: {league['contact']}"))
    while not server.token:
        console.print(NO_SIGN_UP if is_closed else WAYS_IN)
        try:
            match ask(console, "> ").lower().split():
                case ["quit" | "q"]:
                    return False
                case ["join", *code]:
                    _join(server, console, "".join(code) or ask(console, "Invitation: "))
                case ["signin", *code]:
                    sign_in(server, console, "".join(code))
                case _:
                    console.print(NO_SUCH_CHOICE)
        except Refused as refusal:
            console.print(plain(refusal, "red"))
    return True


def _join(server: Server, console: Console, typed: str) -> None:
    invite = read_invitation(typed).code
    while not server.token:
        name = ask(console, "Your name: ").strip()
        named = {"name": name, "guest": True} if name else {}
        try:
            _remember(server, server.post("/players", invite=invite, **named))
        except Refused as refusal:
            if refusal.code not in ("name_taken", "name_reserved", "invalid_name"):
                raise
            console.print(plain(refusal, "red"))


def _remember(server: Server, player: Json) -> None:
    server.token = player["token"]
    save_token(server.url, player["token"])
