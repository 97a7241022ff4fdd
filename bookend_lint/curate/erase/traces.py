"""Every trace of one fact in the memory files: its copies, its earlier wordings, and what quotes them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from bookend_lint.core.errors import BookendError
from bookend_lint.facts import Fact, Form, Verb, read_archived, read_link, read_unmasked, without_link_to
from bookend_lint.history import Source
from bookend_lint.markdown import Document, MemoryFile, Role
from bookend_lint.text.likeness import SameMeaning, content_words, same_words
from bookend_lint.text.wording import excerpt
from bookend_lint.text.words import UNSPACED, words
from bookend_lint.workspace import Editor, Workspace, journal, own_store, snapshots
from bookend_lint.writing import as_list, has_words

ERASED = "[erased]"
OWN_COPIES = "(the journal or a snapshot)"
_QUOTABLE_WORDS = 3  # a shorter text could be part of any sentence by chance
_MOST_TRIED = 20
_MOST_WORDINGS = 100
_LETTER = rf"[^\W_{UNSPACED}]"


def _as_read(document: Document) -> str:
    """A file's text, without the escapes that its format may use."""
    if not document.file.format.is_markdown:
        return " ".join(block.text for block in document.blocks)
    return document.text


class _Files:
    """The facts of some files, unmasked. A file is parsed only if it has the wanted words."""

    def __init__(self, workspace: Workspace, documents: Iterable[Document]) -> None:
        self._workspace = workspace
        self._words = {document: " ".join(words(_as_read(document))) for document in documents}
        self._facts: dict[Document, list[Fact]] = {}

    def near(self, text: str) -> list[Fact]:
        """The facts of the files that have all of this text's content words but one."""
        wanted = set(content_words(text))
        may_lack = 1 if len(wanted) > 1 else 0
        facts = []
        for document, its_words in self._words.items():
            if sum(word not in its_words for word in wanted) <= may_lack:
                if document not in self._facts:
                    self._facts[document] = self._read(document)
                facts += self._facts[document]
        return facts

    def having(self, given: str) -> list[Fact]:
        return [fact for fact in self.near(given) if has_words(fact.text, given)]

    def _read(self, document: Document) -> list[Fact]:
        """A file's facts, and the lines of its comments, which no other reader takes for facts."""
        facts = [fact._replace(path=document.path) for fact in read_unmasked(document, self._workspace)]
        for block in document.blocks:
            if document.is_comment(block):
                for row in range(block.start, block.end):
                    text = document.lines[row].removeprefix("<!--").removesuffix("-->").strip()
                    facts.append(
                        Fact(document.path, document.file.role, row, text, form=Form.CODE, end=row + 1)
                    )
        return facts


class Traces:
    """The `wordings` that one fact has had, and the `facts` that say or quote any of them."""

    def __init__(self, files: _Files, text: str) -> None:
        self.wordings: list[str] = []
        self._meanings: SameMeaning[None] = SameMeaning()
        waiting, nearby = [text], set()
        while waiting and len(self.wordings) < _MOST_WORDINGS:
            wording = waiting.pop()
            if not wording or same_words(wording) in map(same_words, self.wordings):
                continue
            self.wordings.append(wording)
            self._meanings.add(wording, None)
            for fact in files.near(wording):
                nearby.add(fact)
                waiting += self._other_wordings(fact, wording)
        self.facts = {fact for fact in nearby if self.is_copy(fact) or self.is_in(fact.text)}

    def by_path(self) -> dict[str, list[Fact]]:
        grouped = defaultdict(list)
        for fact in sorted(self.facts, key=lambda fact: (fact.path, fact.row)):
            grouped[fact.path].append(fact)
        return grouped

    def is_copy(self, fact: Fact) -> bool:
        return fact.form is Form.ENTRY and self._is_a_wording(fact.says)

    def is_in(self, text: str) -> bool:
        return self.cut_from(text) != text

    def cut_from(self, text: str) -> str:
        """The text without any link to the fact, and with a mark where it quoted it."""
        return self._quotation.sub(ERASED, without_link_to(text, self._is_a_wording))

    def _is_a_wording(self, text: str) -> bool:
        return self._meanings.has(text) or text in self.wordings

    @cached_property
    def _quotation(self) -> re.Pattern[str]:
        patterns = ["(?!)"]
        for wording in sorted(self.wordings, key=len, reverse=True):
            if len(words(wording)) >= _QUOTABLE_WORDS:
                patterns.append(r"[\W_]*".join(map(re.escape, re.findall(r"[^\W_]+", wording))))
        return re.compile(rf"(?i)(?<!{_LETTER})(?:{'|'.join(patterns)})(?!{_LETTER})")

    def _other_wordings(self, fact: Fact, wording: str) -> list[str]:
        """What a copy of the fact says and replaces, or what the archive has as its forerunner."""
        if self.is_copy(fact):
            link = read_link(fact.text)
            return [fact.says, link.retires if link.verb is Verb.REPLACES else ""]
        archived = read_archived(fact.text)
        if fact.role is not Role.ARCHIVE or not archived.was_replaced:
            return []
        if archived.successor:
            return [fact.says] if self._is_a_wording(archived.successor) else []
        # An older archive does not say what replaced an entry, so only a wording that grew is known.
        is_long_enough = len(words(fact.says)) >= _QUOTABLE_WORDS
        return [fact.says] if is_long_enough and same_words(fact.says) in same_words(wording) else []


def find_traces(editor: Editor, given: str) -> Traces:
    """The traces of the one fact that has the given words. Refuses words that unrelated entries have.

    If somebody has deleted the fact by hand, it is looked for in Bookend's own copies.
    """
    workspace = editor.workspace
    paths = [file.path for file in Source.on_disk(workspace).files.values() if file.holds_facts]
    documents = [editor.read(path) for path in paths]
    files = _Files(workspace, documents)
    if not files.having(given):
        files = _Files(workspace, [*documents, _own_copies(workspace, given)])
    matches = files.having(given)
    if not matches:
        raise BookendError(f'no memory file has "{excerpt(given)}". `bookend recall` finds the exact words.')
    texts: set[str] = set()
    for fact in matches:
        texts.update(text for text in (fact.says, fact.retires) if has_words(text, given))
    covering = []
    for text in sorted(texts, key=lambda text: (len(text), text))[:_MOST_TRIED]:
        traces = Traces(files, text)
        if traces.facts.issuperset(matches):
            covering.append(traces)
    if not covering:
        listed = as_list([f"{fact.place}: {fact.text}" for fact in matches])
        raise BookendError(
            f'"{excerpt(given)}" is in entries that say different things, so nothing was erased. '
            f"Give more words of one of them, and erase each in turn:{listed}"
        )
    return max(covering, key=lambda traces: sum(map(traces.is_copy, matches)))


def _own_copies(workspace: Workspace, given: str) -> Document:
    """The lines of the journal and the snapshots that have the given words, as if they were a file."""
    lines = [record.line for record in journal.records(workspace)]
    for snapshot in snapshots.read_all(own_store(workspace.root)):
        lines += snapshot.lines
    found = [line.strip() for line in dict.fromkeys(lines) if has_words(line, given)]
    return Document(MemoryFile(OWN_COPIES, Role.OTHER), "\n\n".join(found).encode(errors="replace"))
