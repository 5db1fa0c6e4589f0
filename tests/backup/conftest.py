import pytest


@pytest.fixture
def folder(settings, tmp_path):
    settings.BACKUPS_FOLDER = tmp_path / "backups"
    return settings.BACKUPS_FOLDER
