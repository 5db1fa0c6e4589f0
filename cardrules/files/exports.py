"""Auditing an export of either kind. Its first line says which it is."""

from typing import IO

from cardrules.files.audit import Audit
from cardrules.files.event_audit import FORMAT as EVENT_FORMAT
from cardrules.files.event_audit import EventAudit
from cardrules.files.records import AuditFailure, failing_at, field_of, read_records


def audit_export(file: IO[bytes]) -> Audit | EventAudit:
    """Reads the file once, as a stream. Raises `AuditFailure` with the first line at fault.

    An export is a header, its rows, and then their number, which shows that it is whole.
    """
    found: Audit | EventAudit | None = None
    counted, rows = False, "results"
    for number, record in read_records(file):
        with failing_at(f"Line {number}"):
            if found is None:
                is_event = record.get("format") == EVENT_FORMAT
                found = EventAudit(record) if is_event else Audit(record)
                rows = "entrants" if is_event else "results"
            elif counted:
                raise AuditFailure(f"nothing may follow the count of {rows}.")
            elif counted := rows in record:
                if found.results != (claimed := field_of(record, rows, int)):
                    raise AuditFailure(f"the file holds {found.results} {rows}, not {claimed}.")
            else:
                found.check_result(record)
    if found is None or not counted:
        raise AuditFailure(f"The file is cut short: its last line must count the {rows}.")
    return found
