"""When each host's hook last fired, and how it last failed. `bookend status` shows both."""

from bookend_lint.hosts.policy.event import Payload
from bookend_lint.hosts.policy.records import Record, peek

KEPT = 5


def log_firing(root: str, host: str, now: float, failures: list[str]) -> None:
    with Record(root, _name(host)) as record:
        earlier = {old.text("message"): old.number("at") for old in record.held.parts("failures")}
        latest = {message: at for message, at in earlier.items() if message not in failures}
        latest |= dict.fromkeys(failures, now)
        kept = [{"at": at, "message": message} for message, at in latest.items()][-KEPT:]
        record.save({"fired": int(now), "failures": kept})


def read_log(root: str, host: str) -> Payload:
    return peek(root, _name(host))


def describe(error: Exception) -> str:
    from bookend_lint.core.errors import BookendError, describe_bug
    from bookend_lint.text.wording import excerpt

    if isinstance(error, BookendError | OSError | ImportError):
        return excerpt(str(error), 300)
    return describe_bug(error)


def _name(host: str) -> str:
    return f"hooks/fired/{host}.json"
