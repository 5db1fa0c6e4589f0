from datetime import date


def format_day(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"
