"""pytest reads this file before Django is set up, so its fixtures import late."""

import pytest


@pytest.fixture
def desk_of(clock):
    from tests.staff.helpers import desk_of

    return desk_of


@pytest.fixture
def curator(desk_of):
    return desk_of("the curator", "curator")


@pytest.fixture
def moderator(desk_of):
    return desk_of("the moderator", "moderator")


@pytest.fixture
def administrator(desk_of):
    return desk_of("the administrator", is_staff=True, is_superuser=True)
