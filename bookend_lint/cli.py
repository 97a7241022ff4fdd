"""The `bookend` command: dispatch by name, and the one error boundary.

Only the command that was asked for is imported, and this file imports next to nothing, because
host hooks start it on every tool call.
"""

import os
import sys
from importlib import import_module

BAD_INPUT, OUR_BUG, INTERRUPTED, CLOSED_PIPE = 2, 3, 130, 141


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    is_hook = words[:1] == ["hook"] and not {"-h", "--help"}.intersection(words)
    try:
        _open_streams()
        # A hook can afford neither argparse's import nor its exit status 2, which blocks the assistant.
        status = import_module("bookend_lint.commands.hook").answer(words[1:]) if is_hook else _run(words)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        status = CLOSED_PIPE
    except Exception as error:
        status = _report(error)
    _drop_unwritable_output()
    return 0 if is_hook else status


def _run(words: list[str]) -> int:
    import gc

    # A command is short and makes few cycles. Looking for them as often as usual costs a tenth of its time.
    gc.set_threshold(100_000)
    from bookend_lint.usage import parse

    try:
        run, arguments = parse(words)
        return run(arguments)
    except SystemExit as ended:  # argparse, after --help or bad usage
        return int(ended.code or 0)
    finally:
        gc.freeze()  # or Python would search every object once more as it exits


def _open_streams() -> None:
    """Output is UTF-8 whatever the locale, and a stream that the caller closed is an empty one."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8", errors="backslashreplace")


def _drop_unwritable_output() -> None:
    """Python flushes once more as it exits, which must not fail again on a closed pipe or a full disk."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _report(error: Exception) -> int:
    from contextlib import suppress

    from bookend_lint.core.errors import BookendError, describe_bug
    from bookend_lint.text.wording import printable

    if isinstance(error, BookendError):
        message, status = str(error), BAD_INPUT
    elif isinstance(error, OSError):
        message, status = (
            f"{error.filename or 'the output'}: {error.strerror}. Mend that, and try again.",
            BAD_INPUT,
        )
    else:
        import traceback

        if os.environ.get("BOOKEND_DEBUG"):
            traceback.print_exception(error)
        message = f"{describe_bug(error)}. Please report it, with what BOOKEND_DEBUG=1 shows."
        status = OUR_BUG
    with suppress(OSError):
        print("bookend: " + "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    return status
