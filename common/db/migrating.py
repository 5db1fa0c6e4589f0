from django.db.migrations.state import ProjectState


class EmptyDatabaseState(ProjectState):
    """For a `MigrationExecutor` that starts from nothing, which it makes three times as fast.

    After each operation Django rebuilds the class of every model that is related to the changed
    one, and through the player that is most of them. This rebuilds the changed one alone.

    It relies on Django's private `_reload`, so it is never used on a league's data, and
    `tests/test_migrations.py` checks that it gives the same database as `migrate`.
    """

    def reload_model(self, app_label: str, model_name: str, delay: bool = False) -> None:
        self.is_delayed = True  # so that a RunPython still gets every model afresh
        self._reload({(app_label, model_name)})  # type: ignore[attr-defined]
