from staff.curation.plan_files import BadPlan, parse_plan


def read_plan(content, **options):
    """Every row, or else `BadPlan`."""
    file = parse_plan(content, **options)
    if file.errors:
        raise BadPlan(*file.errors)
    return file.rows
