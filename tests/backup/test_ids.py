from io import BytesIO

import pytest

from backup.archive import restore_backup, write_backup
from league.models import League, Provider
from league.settings import change_league
from players.models import Player
from players.registration import create_guest
from tests.support.assertions import HOST_SECRET, assertion, vouched


@pytest.mark.django_db(transaction=True)
def test_a_restored_league_knows_who_is_who_and_never_gives_out_a_deleted_players_id(api, settings):
    settings.HOST_SECRET = HOST_SECRET
    provider = Provider.objects.create(name="School", metadata={"issuer": "https://example.org"})
    change_league(provider=provider)
    kept, deleted = vouched(api, jti="once").id, create_guest().pk
    Player.objects.filter(pk=deleted).delete()
    write_backup(file := BytesIO())

    restore_backup(BytesIO(file.getvalue()), check=lambda: None)
    assert Player.objects.get().pk == kept == vouched(api).id
    assert api.post("/tokens", {"assertion": assertion(jti="once")}, expect=401)["cause"] == "used"
    assert League.objects.get().provider.metadata == provider.metadata
    assert create_guest().pk == deleted + 1
