import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.core.management import CommandError, call_command
from django.db.migrations.loader import MigrationLoader

from accounts.deletion import close_account
from events.hosting import create_event
from games.models import Challenge
from leaderboards.boards.profiles import profile_of
from leaderboards.models import Recount, Status, Submission
from leaderboards.ranking.rebuild import rebuild_boards
from leaderboards.results.moderation import set_status
from play.transcripts import submit_transcript
from players.models import Player
from players.registration import create_guest
from staff.models import Action, Category, Flag
from staff.moderation.action_types import ACTION_TYPES
from staff.moderation.targets import find_target, moderated_state
from tests.staff.helpers import ROW, day, signed_in
from tests.support.league import add_results, make_challenge, moves_scoring, work

pytestmark = pytest.mark.django_db


@pytest.fixture
def challenge(clock):
    return make_challenge()


@pytest.fixture
def results(challenge):
    return add_results(challenge, [1, 3, 3, 5])


def ranks(client, query=""):
    page = client.get(f"/admin/boards/{day(0)}/{ROW}/?{query}").context["page"]
    return [(row["rank"], row["score"]) for row in page.rows]


def undo(client, action=None):
    action = action or Action.objects.latest("id")
    return client.send(f"log/{action.pk}/undo/", reason="A mistake")


def held_result(challenge):
    result = submit_transcript(create_guest(), challenge, moves_scoring(challenge, 4))
    Submission.objects.filter(pk=result.pk).update(score=2)
    work()
    return Submission.objects.get(pk=result.pk)


def test_equal_scores_share_a_rank_on_every_page(moderator, results):
    assert ranks(moderator) == [(1, 1), (2, 3), (2, 3), (4, 5)]
    for result, rank in zip(results, (1, 2, 2, 4), strict=True):
        assert f"Rank {rank} of 4" in moderator.read(f"results/{result.pk}/")
        assert f" {rank} of 4 " in moderator.read(f"players/{result.player_id}/")


def test_a_long_board_is_paged(moderator, results, monkeypatch):
    monkeypatch.setattr("staff.views.base.PAGE_SIZE", 2)
    page = moderator.get(f"/admin/boards/{day(0)}/{ROW}/").text
    assert ranks(moderator, re.search(r'href="\?([^"]*)">Next', page)[1]) == [(2, 3), (4, 5)]
    moderator.read(f"boards/{day(0)}/{ROW}/?cursor=nonsense", 404)


@pytest.mark.parametrize(
    ("action_type", "opposite"),
    [
        ("void-result", "restore-result"),
        ("hide-player", "restore-player"),
        ("ban-player", "restore-player"),
        ("move-to-bots", "move-to-people"),
    ],
)
def test_taking_the_leader_off_the_board_and_putting_them_back(
    moderator, results, action_type, opposite
):
    target = results[0] if action_type == "void-result" else results[0].player
    moderator.act(action_type, target)
    assert ranks(moderator) == [(1, 3), (1, 3), (3, 5)]
    assert ranks(moderator, "board=bots") == ([(1, 1)] if action_type == "move-to-bots" else [])
    assert rebuild_boards(keep=False) == []

    moderator.act(opposite, target)
    assert ranks(moderator) == [(1, 1), (2, 3), (2, 3), (4, 5)]
    assert rebuild_boards(keep=False) == []


@pytest.mark.parametrize("name", ACTION_TYPES)
def test_every_action_needs_a_reason_is_logged_and_can_be_undone(moderator, challenge, name):
    action_type, result = ACTION_TYPES[name], held_result(challenge)
    flag = Flag.objects.create(submission=result, kind=Flag.Kind.FAST)
    target = {
        Category.RESULT: result,
        Category.PLAYER: result.player,
        Category.CHALLENGE: challenge,
        Category.FLAG: flag,
        Category.EVENT: create_event("Cup", rulesets=[ROW], minutes=5).tally,
    }[action_type.category]
    groundwork = {
        "restore-result": "void-result",
        "restore-player": "ban-player",
        "restore-membership": "end-membership",
        "restore-challenge": "void-challenge",
        "move-to-people": "move-to-bots",
    }
    Recount.objects.create(challenge=challenge, due_at=None)
    if name in groundwork:
        moderator.act(groundwork[name], target)

    def state():
        return moderated_state(action_type.category, find_target(action_type.category, target.pk))

    before, entries = state(), Action.objects.count()
    assert "required" in moderator.act(name, target, reason="  ", name="Renamed")
    assert (state(), Action.objects.count()) == (before, entries)

    moderator.act(name, target, reason="<i>Because</i>", name="Renamed")
    action = Action.objects.latest("id")
    assert (action.by, action.reason) == ("the moderator", "<i>Because</i>")
    assert f"the moderator {action.summary}" in moderator.read("log/")
    assert "<i>Because</i>" in moderator.read("log/")
    if name in ("reverify-challenge", "retry-recount", "cancel-event"):
        assert "changed nothing" in undo(moderator)
        return
    assert state() != before

    undo(moderator)
    work()
    assert state() == before
    assert rebuild_boards(keep=False) == []


def test_an_undo_never_overrides_a_later_decision(moderator, results):
    player = results[0].player
    moderator.act("hide-player", player)
    hiding = Action.objects.latest("id")
    moderator.act("rename-player", player, name="First")
    renaming = Action.objects.latest("id")
    moderator.act("rename-player", player, name="Second")

    assert "changed again since" in undo(moderator, renaming)
    assert "Undid entry" in undo(moderator, hiding)
    assert "undone or changed" in undo(moderator, hiding)
    player.refresh_from_db()
    assert (player.name, player.is_hidden) == ("Second", False)


def test_an_action_that_no_longer_applies_is_refused(moderator, results):
    moderator.act("void-result", results[0])
    assert "does not apply" in moderator.act("void-result", results[0])
    assert Action.objects.filter(category=Category.RESULT).count() == 1


def test_a_new_name_is_checked_and_shown_as_text(moderator, results):
    player, name = results[0].player, "<img src=x onerror=alert(1)>"
    assert "taken" in moderator.act("rename-player", player, name="THE MODERATOR")
    assert "U+001B" in moderator.act("rename-player", player, name="a\x1b[2J")
    moderator.act("rename-player", player, name=name)
    for path in (
        f"players/{player.pk}/",
        "players/",
        "results/",
        f"boards/{day(0)}/{ROW}/",
        "log/",
    ):
        assert name in moderator.read(path)


def test_players_are_found_by_the_start_of_a_name_or_by_number(moderator, results):
    player = results[0].player
    moderator.act("rename-player", player, name="Пасьянс")
    moderator.act("ban-player", player)
    for query in ("q=пась", f"q={player.pk}", "removed"):
        assert moderator.get(f"/admin/players/?{query}").context["players"].rows == [player]
    assert "No player matches" in moderator.read(f"players/?q={'9' * 50}")


def test_the_log_outlives_a_deleted_account_but_not_its_name(moderator):
    player = Player.objects.create_user("leaving soon")
    moderator.act("hide-player", player)
    close_account(Player.objects.get(pk=player.pk))
    page = moderator.read("log/")
    assert f"Hid: player {player.pk}" in page
    assert "leaving soon" not in page
    assert "no such player" in undo(moderator)


def test_only_an_administrator_moderates_staff_and_never_themselves(moderator, administrator):
    assert "Only an administrator" in moderator.act("ban-player", administrator.player)
    assert "your own account" in administrator.act("ban-player", administrator.player)
    administrator.act("ban-player", moderator.player)
    assert list(Player.objects.filter(is_banned=True)) == [moderator.player]
    assert moderator.get("/admin/").status_code == 302


@pytest.fixture(params=["moderator", "administrator"])
def owner(request):
    return request.getfixturevalue(request.param)


@pytest.mark.parametrize("status", [Status.VERIFIED, Status.HELD, Status.VOID])
def test_nobody_moderates_their_own_result_flag_or_account(owner, challenge, status):
    result = submit_transcript(owner.player, challenge, [])
    set_status(result, status)
    flag = Flag.objects.create(submission=result, kind=Flag.Kind.FAST)
    targets = {Category.RESULT: result, Category.FLAG: flag, Category.PLAYER: owner.player}
    entries = Action.objects.count()

    for name, action_type in ACTION_TYPES.items():
        if (target := targets.get(action_type.category)) and action_type.applies_to(target):
            assert "cannot moderate your own" in owner.act(name, target, name="Renamed")
            words = [target.name if action_type.category == Category.PLAYER else target.pk]
            words += ["Renamed"] if action_type.takes_name else []
            with pytest.raises(CommandError, match="cannot moderate your own"):
                call_command("moderate", name, *words, "--reason=Mine", f"--by={owner.player}")
    assert Action.objects.count() == entries
    assert Submission.objects.get().status == status
    for path in (f"results/{result.pk}/", f"players/{owner.player.pk}/", "queue/"):
        assert b"/admin/moderate/" not in owner.get(f"/admin/{path}").content


def test_nobody_undoes_what_was_done_to_them(owner, challenge):
    colleague = signed_in("a colleague", is_staff=True, is_superuser=True)
    result = submit_transcript(owner.player, challenge, [])
    flag = Flag.objects.create(submission=result, kind=Flag.Kind.FAST)
    done_to = {"dismiss-flag": flag, "void-result": result, "hide-player": owner.player}
    for name, target in done_to.items():
        colleague.act(name, target)
        entry = Action.objects.latest("id")
        assert "cannot moderate your own" in undo(owner, entry)
        with pytest.raises(CommandError, match="cannot moderate your own"):
            call_command("moderate", "undo", entry.pk, "--reason=Mine", f"--by={owner.player}")
        assert Action.objects.latest("id").can_be_undone
    assert b"/undo/" not in owner.get("/admin/log/").content
    assert "Undid entry" in undo(colleague)


def test_nothing_that_went_with_an_account_is_offered_to_be_undone(moderator, challenge):
    result = submit_transcript(player := create_guest(), challenge, [])
    flag = Flag.objects.create(submission=result, kind=Flag.Kind.FAST)
    done_to = {"dismiss-flag": flag, "void-result": result, "hide-player": player}
    for name, target in (done_to | {"void-challenge": challenge}).items():
        moderator.act(name, target)
    assert moderator.get("/admin/log/").content.count(b"/undo/") == 4
    close_account(player)
    assert moderator.get("/admin/log/").content.count(b"/undo/") == 1


def test_no_action_on_a_whole_day_brings_back_ones_own_voided_result(moderator, challenge):
    result = submit_transcript(moderator.player, challenge, [])
    set_status(result, Status.VOID)
    for name in ("void-challenge", "restore-challenge", "reverify-challenge"):
        moderator.send(f"moderate/{name}/day/{day(0)}/", reason="A test")
        work()
    assert Action.objects.filter(category=Category.CHALLENGE).count() == 3
    assert (Submission.objects.get().status, ranks(moderator)) == (Status.VOID, [])


def test_a_held_result_waits_in_the_queue_with_its_evidence_and_replay(moderator, challenge):
    result = held_result(challenge)
    assert "The solver scores it 4, the rules 2." in moderator.read("queue/")
    assert " ".join(result.moves) in moderator.send(f"results/{result.pk}/")

    moderator.act("verify-result", result)
    work()
    assert f"Result {result.pk}" in moderator.read("queue/")
    moderator.act("accept-result", result)
    assert "No result is held" in moderator.read("queue/")
    assert ranks(moderator) == [(1, 2)]


def test_a_damaged_transcript_replays_up_to_its_bad_move(moderator, results):
    first = results[0].moves[0]
    Submission.objects.filter(pk=results[0].pk).update(moves=(first, first))
    assert "Move 2 is refused" in moderator.send(f"results/{results[0].pk}/")


def test_reverifying_keeps_the_ranks_up_and_holds_what_fails(moderator, challenge, results):
    Submission.objects.filter(pk=results[3].pk).update(moves=())
    assert "Workers are going through" in moderator.act("reverify-challenge", challenge)
    assert len(ranks(moderator)) == 4
    work()
    assert ranks(moderator) == [(1, 1), (2, 3), (2, 3)]
    assert Submission.objects.get(pk=results[3].pk).status == Status.HELD


@pytest.mark.parametrize("way_back", ["restore", "undo"])
@pytest.mark.parametrize(
    "steps",
    [
        ["reverify-challenge", "void-result"],
        ["void-result", "reverify-challenge"],
        ["reverify-challenge", "accept-result", "undo", "void-result"],
    ],
    ids=" ".join,
)
def test_a_damaged_result_never_ranks_by_way_of_a_void(moderator, challenge, steps, way_back):
    [result] = add_results(challenge, [3])
    Submission.objects.update(moves=())
    for step in steps:
        if step == "undo":
            undo(moderator)
        else:
            moderator.act(step, challenge if step == "reverify-challenge" else result)
        work()
    if way_back == "undo":
        undo(moderator, Action.objects.get(summary__startswith="Voided"))
    else:
        moderator.act("restore-result", result)
    work()
    assert ranks(moderator) == []
    assert "The solver scores it 52, the rules 3." in moderator.read("queue/")


def test_a_recount_that_was_given_up_is_shown_until_it_is_retried(moderator, challenge, results):
    pages = ("", f"boards/{day(0)}/{ROW}/")
    moderator.act("void-challenge", challenge)
    Recount.objects.get().give_up()
    for path in pages:
        assert "gave up on recounting All in a Row, Wed 18 Mar 2099" in moderator.read(path)
        assert f"/moderate/retry-recount/{challenge.pk}/" in moderator.get(f"/admin/{path}").text

    moderator.act("retry-recount", challenge)
    work()
    assert ranks(moderator) == []
    assert not any("gave up" in moderator.read(path) for path in pages)


def test_voiding_a_whole_day_breaks_no_streak(moderator, clock, challenge):
    [result] = add_results(challenge, [3])
    clock.shift(timedelta(days=1))
    bad_day, bad = day(0), [make_challenge(), make_challenge("all-in-a-row-line")]
    add_results(bad[0], [2])
    moderator.send(f"moderate/void-challenge/day/{bad_day}/", reason="An outage")
    work()
    assert ranks(moderator) == []
    assert all(find_target(Category.CHALLENGE, each.pk).is_void for each in bad)

    clock.shift(timedelta(days=1))
    submit_transcript(result.player, make_challenge(), [])
    assert profile_of(result.player).current_streak == 2
    moderator.send(f"moderate/restore-challenge/day/{bad_day}/", reason="It was fine")
    assert profile_of(result.player).current_streak == 1


def test_restoring_a_day_leaves_void_what_was_voided_by_itself(moderator, challenge):
    make_challenge("all-in-a-row-line")
    board = f"boards/{day(0)}/{challenge.ruleset}/"
    moderator.act("void-challenge", challenge)
    assert "Restore the whole day" not in moderator.read(board)
    moderator.send(f"moderate/void-challenge/day/{day(0)}/", reason="An outage")
    assert "Restore the whole day" in moderator.read(board)
    for _ in range(2):
        page = moderator.send(f"moderate/restore-challenge/day/{day(0)}/", reason="It was fine")
        assert f"but {challenge.rules.name}." in page
        assert list(Challenge.objects.filter(is_void=True)) == [challenge]
        moderator.send(f"log/{Action.objects.latest('id').pk}/undo/", reason="It was not")
        assert not Challenge.objects.filter(is_void=False).exists()


def test_the_upgrade_tells_a_voided_day_from_a_voided_challenge(moderator, challenge):
    make_challenge("all-in-a-row-line"), make_challenge("accordion-strict")
    moderator.act("void-challenge", challenge)
    moderator.send(f"moderate/void-challenge/day/{day(0)}/", reason="An outage")
    voids = Action.objects.filter(category=Category.CHALLENGE).order_by("id")
    voids.update(is_of_whole_day=False, at=voids[0].at)
    then = MigrationLoader(None).project_state(("staff", "0005_whole_days_and_hosts")).apps
    import_module("staff.migrations.0005_whole_days_and_hosts").mark_whole_days(then, None)
    assert [each.is_of_whole_day for each in voids.all()] == [False, True, True]
