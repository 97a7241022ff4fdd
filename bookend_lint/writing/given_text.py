"""Making a user's text fit to be an entry. Its words stay as given, or a remark says what changed."""

import re

from bookend_lint.core.errors import BookendError
from bookend_lint.facts import Fact, expiry, has_until, with_expiry
from bookend_lint.text.credentials import MASK, find_credentials, mask
from bookend_lint.text.encoding import split_lines, without_hidden
from bookend_lint.workspace import OWN_CODE, Editor, Workspace, fingerprint

MAX_ENTRY_CHARS = 10_000

_COLOUR_CODE = r"\x1b\[[0-9;]*[A-Za-z]"
_CONTROL_CHARACTER = r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f]"
_UNDECODED_BYTE = "[\ud800-\udfff]"
_CODE_BLOCK = r"(?ms)^ {0,3}(?P<fence>`{3,}|~{3,})[^`\n]*\n.*?^ {0,3}(?P=fence)[ \t]*$"
_MOST_FENCES = 200  # looking for the end of each would be quadratic
_SUPPRESSION = r"<(?=!--\s*bookend)"
_STARTS_A_BLOCK = (
    r"#{1,6}(?: |$)",  # a heading
    r">",  # a quote
    r"[-*+](?: |$)",  # a list
    r"[-*_ ]{2,}$",  # a rule
    r"```[^`]*$|~~~",  # code
    r"<[A-Za-z/?!]",  # HTML
)
_STARTS_A_NUMBERED_LIST = r"\d{1,9}(?=[.)](?: |$))"


class GivenText:
    """All the text of one command. With `verbatim`, what only looks like a password is kept."""

    def __init__(self, workspace: Workspace, *, verbatim: bool = False) -> None:
        self._workspace = workspace
        self._verbatim = verbatim
        self._code_files: dict[str, str] = {}
        self.remarks: list[str] = []
        self.was_masked = False
        self.repeats: list[Fact] = []  # the entries that said already what was given

    def line(self, text: str) -> str:
        """The text on one line. Each code block gives way to the path of the file that will hold it."""
        text = self._masked(self._visible("\n".join(split_lines(text))))
        if text.count("```") + text.count("~~~") <= _MOST_FENCES:
            text = re.sub(_CODE_BLOCK, lambda block: self._set_aside(block[0]), text)
        # Masked again, since joining the lines can bring a password's label and its value together.
        line = self._masked(" ".join(text.split()))
        if not line:
            raise BookendError("the text is empty. Say what to record.")
        if len(line) > MAX_ENTRY_CHARS:
            raise BookendError(
                f"the text has {len(line):,} characters, and an entry may have {MAX_ENTRY_CHARS:,}. "
                "Save it as a file next to the notes, and record where it is."
            )
        return self._escaped(line, re.sub(_SUPPRESSION, r"<\\", line))

    def item(self, line: str) -> str:
        """A line that can come first in a list item, where Markdown would take some signs for structure."""
        number = re.match(_STARTS_A_NUMBERED_LIST, line)
        if number:
            return self._escaped(line, f"{number[0]}\\{line[number.end() :]}")
        if re.match("|".join(_STARTS_A_BLOCK), line):
            return self._escaped(line, f"\\{line}")
        return line

    def lasting_item(self, line: str) -> str:
        """An `item` for a file without dates, with the full date of any `(until …)`. Its code is shared."""
        for own in [path for path in self._code_files if path.endswith(OWN_CODE) and path in line]:
            shared = own.replace(OWN_CODE, ".md")
            self._code_files[shared] = self._code_files.pop(own)
            line = line.replace(own, shared)
        line = with_expiry(line, self._workspace.clock.today)
        if has_until(line) and not expiry(line, None):
            self.remark("It will not expire, as no day was understood. For that, write (until YYYY-MM-DD).")
        return self.item(line)

    def save_code(self, editor: Editor) -> None:
        """Write the code blocks that were set aside. Call it before the entries that point to them."""
        for path, code in self._code_files.items():
            if not editor.read(path).text:
                editor.append(path, code.split("\n"))
            self.remark(f"The code block is in {path}.")

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)

    def _visible(self, text: str) -> str:
        visible = re.sub(f"{_COLOUR_CODE}|{_CONTROL_CHARACTER}", "", without_hidden(text))
        if visible != text:
            self.remark("Control characters and hidden characters were left out.")
        if re.search(_UNDECODED_BYTE, visible):
            self.remark("Bytes that are not UTF-8 were written as \ufffd.")
        return re.sub(_UNDECODED_BYTE, "\ufffd", visible)

    def _masked(self, text: str) -> str:
        for found in find_credentials(text, verbatim=self._verbatim):
            self.was_masked = True
            cure = "Record where it is kept." if found.certain else "If it is not one, give --verbatim."
            self.remark(f"The text held {found.kind}, which was written as {MASK}. {cure}")
        return mask(text, verbatim=self._verbatim)

    def _escaped(self, line: str, escaped: str) -> str:
        if escaped != line:
            self.remark("A backslash was added, so that Markdown shows the text as it was given.")
        return escaped

    def _set_aside(self, code: str) -> str:
        workspace = self._workspace
        ending = OWN_CODE if workspace.config.team else ".md"
        path = f"{workspace.layout.code}/{workspace.clock.today}-{fingerprint(code)[:6]}{ending}"
        self._code_files[path] = code
        return f"(code in `{path}`)"
