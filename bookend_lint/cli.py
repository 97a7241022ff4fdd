"""The `bookend` command: dispatch by name, and the one error boundary.

Only the command that was asked for is imported, and this file imports next to nothing, because
host hooks start it on every tool call.
"""

import gc
import os
import sys

BAD_INPUT = 2
INTERNAL_ERROR = 3
INTERRUPTED = 130
CLOSED_PIPE = 141


def main(argv: list[str] | None = None) -> int:
    """Run a command line, and return its exit status."""
    words = sys.argv[1:] if argv is None else argv
    is_hook = words[:1] == ["hook"] and not {"-h", "--help"}.intersection(words)
    # A command is short and makes few cycles. Looking for them as often as usual costs a tenth of its time.
    gc.set_threshold(100_000)
    try:
        _open_streams()
        status = _run_hook(words[1:]) if is_hook else _run(words)
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        status = CLOSED_PIPE
    except Exception as error:
        status = _report(error)
    _drop_unwritable_output()
    if is_hook and argv is None:
        os._exit(0)  # all is written, and Python takes a while to clear up
    gc.freeze()  # or Python would search every object once more as it exits
    return 0 if is_hook else status


def _run_hook(words: list[str]) -> int:
    from bookend_lint.commands.hook import run_words

    return run_words(words)


def _run(words: list[str]) -> int:
    _collect_exit_statuses()
    from bookend_lint.usage import parse

    try:
        args = parse(words)
    except SystemExit as ended:  # argparse, after --help or bad usage
        return int(ended.code or 0)
    result = args.run(args)
    if isinstance(result, int):
        return result
    from bookend_lint.commands._shared import show

    show(result, args)
    return 0


def _collect_exit_statuses() -> None:
    """Undo an inherited SIG_IGN for SIGCHLD, under which a git that failed seems to have succeeded."""
    import signal

    if sys.platform != "win32" and signal.getsignal(signal.SIGCHLD) == signal.SIG_IGN:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)


def _open_streams() -> None:
    """Output is UTF-8 whatever the locale, and a stream that the caller closed is an empty one."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _drop_unwritable_output() -> None:
    """Python flushes once more as it exits, which must not fail again on a closed pipe or a full disk."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _report(error: Exception) -> int:
    """Print an error, and return its exit status."""
    from contextlib import suppress

    from bookend_lint.core.errors import BookendError, describe_error
    from bookend_lint.report.output import as_text

    status = BAD_INPUT
    if not isinstance(error, BookendError | OSError):
        import traceback

        if os.environ.get("BOOKEND_DEBUG"):
            traceback.print_exception(error)
        status = INTERNAL_ERROR
    with suppress(OSError):
        print("bookend: " + as_text(describe_error(error).split("\n")), file=sys.stderr)
    return status
