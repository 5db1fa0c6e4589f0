from io import BytesIO

import pytest

from backup.archive import restore_backup, write_backup
from players.models import Player
from players.registration import create_guest


@pytest.mark.django_db(transaction=True)
def test_a_restored_league_never_gives_out_a_deleted_players_id():
    kept, deleted = create_guest().pk, create_guest().pk
    Player.objects.filter(pk=deleted).delete()
    write_backup(file := BytesIO())

    restore_backup(BytesIO(file.getvalue()), check=lambda: None)
    assert Player.objects.get().pk == kept
    assert create_guest().pk == deleted + 1
