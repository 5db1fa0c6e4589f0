"""Names and passwords as people type them."""

import unicodedata
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.hashers import Argon2PasswordHasher, make_password
from django.core.management import call_command

from common.names import name_key
from players.models import Player

pytestmark = pytest.mark.django_db
PASSWORD = "correct horse battery"
COMPOSED, DECOMPOSED = "ma\u00f1ana-Gr\u00fcn-42", "man\u0303ana-Gru\u0308n-42"
SPELLINGS = [("İbrahim", "ibrahim"), ("IŞIK", "ışık"), ("O'Neil", "O’Neil"), ("D´Arcy", "d'arcy")]
LOOK_ALIKES = [
    ("Anna", "\u0410nna"),
    ("Bob", "\u0412ob"),
    ("Alice", "AIice"),
    ("Zoë", "Z\u03bf\u0451"),
    ("Роса", "Poca"),
]


def register(api, name, expect):
    return api.post("/players", {"name": name, "password": PASSWORD}, expect=expect)


def sign_in(api, name, password=PASSWORD):
    return api.post("/tokens", {"name": name, "password": password}, expect=201)["id"]


def store_as_released(name, password=PASSWORD):
    hashed = make_password(password, hasher=Argon2PasswordHasher())
    [player] = Player.objects.bulk_create(
        [Player(name=name, name_key=name_key(name), password=hashed)]
    )
    return player


@pytest.mark.parametrize(("chosen", "typed"), [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED)])
def test_a_password_is_the_same_from_any_keyboard(api, chosen, typed):
    new, old = api.register("otter", chosen), store_as_released("heron", chosen)
    assert sign_in(api, "otter", typed) == new.id
    assert sign_in(api, "heron", typed) == sign_in(api, "heron", chosen) == old.pk


def test_a_stored_password_in_no_normal_form_signs_in(api):
    mixed = "\u00f1 and n\u0303 and \ufb01sh"
    assert all(unicodedata.normalize(form, mixed) != mixed for form in ("NFC", "NFD", "NFKC"))
    player = store_as_released("otter", mixed)
    assert sign_in(api, "otter", mixed) == player.pk


@pytest.mark.parametrize("pair", SPELLINGS + LOOK_ALIKES)
@pytest.mark.parametrize("order", [1, -1])
def test_a_look_alike_is_taken(api, pair, order):
    first, second = pair[::order]
    player = api.register(first)
    assert register(api, second, 409)["code"] == "name_taken"
    assert api.register("otter").patch("/me", {"name": second}, expect=409)["code"] == "name_taken"
    if pair in SPELLINGS:
        assert sign_in(api, second) == player.id


@pytest.mark.parametrize(
    "pair", [("Amie", "Arnie"), ("Jose", "José"), ("Ali", "All"), ("Нина", "Huha")]
)
def test_names_that_people_tell_apart_are_both_free(api, pair):
    assert len({api.register(name).id for name in pair}) == 2


def test_a_name_is_free_again_once_its_player_has_a_guests_name_back(api):
    guest = Player.objects.get(pk=api.post("/players", {})["id"])
    for name in ("Anna", guest.name):
        guest.name = name
        guest.save(update_fields=["name"])
    assert not Player.objects.alike("Anna").exists()


def test_stored_names_that_now_clash_all_sign_in(api):
    players = [store_as_released(name) for pair in SPELLINGS + LOOK_ALIKES for name in pair]
    import_module("players.migrations.0003_fill_name_keys").fill(apps, None)
    for player in Player.objects.all():
        player.save()  # as a password reset does
    assert [sign_in(api, player.name) for player in players] == [player.pk for player in players]
    register(api, "Ann\u0430", 409)


@pytest.mark.parametrize("name", ["မျှော်", "မြွှော့်", "བསྒྲུབས", "Nguyễn", "בְּרֵאשִׁית", "स्त्रीं"])
def test_scripts_that_stack_marks_are_accepted(api, name):
    assert register(api, name, 201)["name"] == unicodedata.normalize("NFC", name)


@pytest.mark.parametrize("name", ["z\u0336\u0337\u0338\u0347\u0353", "ก" + "\u0e49" * 5])
def test_piles_of_marks_are_refused(api, name):
    assert register(api, name, 400)["code"] == "invalid_name"


@pytest.mark.parametrize(
    "name", ["admin", "Moderator", "\u0410dmin", "[staff]", "admin_2", "Админ"]
)
def test_a_player_cannot_pass_for_staff(api, player, name):
    assert register(api, name, 400)["code"] == "name_reserved"
    refusal = player.patch("/me", {"name": name, "password": PASSWORD}, expect=400)
    assert refusal["code"] == "name_reserved"


def test_staff_may_have_a_reserved_name_and_others_a_longer_one(api, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", name="admin", interactive=False, verbosity=0)
    assert sign_in(api, "admin") == Player.objects.get().pk
    register(api, "Badminton", 201)
