"""Auditing an export of either kind. Its first line says which it is."""

from typing import IO

from cardrules.files import event_audit
from cardrules.files.audit import Audit, check_challenge
from cardrules.files.event_audit import EventAudit
from cardrules.files.records import Record, check_file


def audit_export(file: IO[bytes]) -> Audit | EventAudit:
    """Reads the file once, as a stream. Raises `AuditFailure` with the first line at fault."""
    return check_file(file, _check_header)


def _check_header(header: Record) -> Audit | EventAudit:
    is_event = header.get("format") == event_audit.FORMAT
    return event_audit.check_event(header) if is_event else check_challenge(header)
