"""Reading a line, under a status that keeps changing while the player types."""

import asyncio
import sys
from collections.abc import Callable

from prompt_toolkit import PromptSession
from rich.console import Console

from clients.terminal.drawing import plain

NO_SUCH_CHOICE = plain("That is not one of the choices.", "red")
TICK_SECONDS = 0.1


def ask(console: Console, prompt: str, *, secret: bool = False) -> str:
    if not _is_interactive(console):
        return console.input(plain(prompt), password=secret and console.is_terminal)
    return PromptSession[str]().prompt(plain(prompt).plain, is_password=secret)


def confirm(console: Console, question: str) -> bool:
    return ask(console, f"{question} (y/n) ").strip().lower() in ("y", "yes")


def ask_while(
    console: Console, prompt: str, status: Callable[[], list[str]], wanted: Callable[[], bool]
) -> str | None:
    """The line in lower case, or None as soon as it is not `wanted` any more."""
    if not wanted():
        return None

    def message() -> str:
        return "\n".join(plain(line).plain for line in [*status(), prompt])

    if not _is_interactive(console):
        typed: str | None = console.input(message(), markup=False, emoji=False)
    elif (typed := _read_live(message, wanted)) is not None:
        console.print(plain(prompt + typed))
    return typed.strip().lower() if typed is not None and wanted() else None


def _read_live(message: Callable[[], str], wanted: Callable[[], bool]) -> str | None:
    session = PromptSession[str | None](message, erase_when_done=True)

    async def tick() -> None:
        while wanted():
            session.app.invalidate()
            await asyncio.sleep(TICK_SECONDS)
        if not session.app.is_done:
            session.app.exit(result=None)

    def start_ticking() -> None:
        session.app.create_background_task(tick())

    return session.prompt(pre_run=start_ticking)


def _is_interactive(console: Console) -> bool:
    return console.is_interactive and sys.stdin.isatty()
