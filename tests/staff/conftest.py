"""pytest reads this file before Django is set up, so its fixtures import late."""

import pytest


@pytest.fixture
def signed_in(clock):
    from tests.staff.helpers import signed_in

    return signed_in


@pytest.fixture
def curator(signed_in):
    return signed_in("the curator", "curator")


@pytest.fixture
def moderator(signed_in):
    return signed_in("the moderator", "moderator")


@pytest.fixture
def administrator(signed_in):
    return signed_in("the administrator", is_staff=True, is_superuser=True)
