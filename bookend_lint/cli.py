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
    try:
        for stream in (sys.stdout, sys.stderr):
            if reconfigure := getattr(stream, "reconfigure", None):
                reconfigure(encoding="utf-8", errors="backslashreplace")
        status = _dispatch(words)
        sys.stdout.flush()
    except SystemExit as ended:  # argparse, after --help or bad usage
        return int(ended.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return CLOSED_PIPE
    except Exception as error:
        return _report(error)
    return status


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["hook"] and not {"-h", "--help"}.intersection(words):
        # A hook can afford neither argparse's import nor its exit status 2, which blocks the assistant.
        return int(import_module("bookend_lint.commands.hook").answer(words[1:]))
    from bookend_lint.usage import parse

    run, arguments = parse(words)
    return run(arguments)


def _report(error: Exception) -> int:
    from bookend_lint.core.errors import BookendError
    from bookend_lint.text.wording import printable

    if isinstance(error, BookendError):
        message, status = str(error), BAD_INPUT
    elif isinstance(error, OSError):
        message, status = (
            f"{error.filename or 'a file'}: {error.strerror}. Mend that, and try again.",
            BAD_INPUT,
        )
    else:
        import traceback

        if os.environ.get("BOOKEND_DEBUG"):
            traceback.print_exception(error)
        where = traceback.extract_tb(error.__traceback__)[-1]
        message = (
            f"a bug of ours: {type(error).__name__} in {os.path.basename(where.filename)}:{where.lineno}. "
            "Please report it, with what BOOKEND_DEBUG=1 shows."
        )
        status = OUR_BUG
    print("bookend: " + "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    return status
