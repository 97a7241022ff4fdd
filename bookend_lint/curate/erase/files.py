"""The memory files as erasing must see them: unmasked, and with their comments and each line of code."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

from bookend_lint.facts import Fact, Form, Key, Quote, read_unmasked, undated, without_lead, without_noted
from bookend_lint.markdown import BlockKind, Document, Role
from bookend_lint.text.credentials import masker
from bookend_lint.text.likeness import has_words
from bookend_lint.text.words import words
from bookend_lint.workspace import Workspace


class Files:
    """A file is parsed only once words are asked for that it has. `facts` are those of the parsed ones."""

    def __init__(self, workspace: Workspace, documents: Sequence[Document]) -> None:
        self._workspace = workspace
        self._unparsed = {
            document: _letters(f"{document.path} {_as_read(document)}") for document in documents
        }
        self._by_words: dict[str, list[Fact]] = defaultdict(list)
        texts = {document.path: document.text for document in documents}
        self._masker = cache(lambda path: masker(texts.get(path, "")))
        self.facts: list[Fact] = []

    def mask(self, path: str, text: str) -> str:
        """Words from this file, without the credentials that the file shows them to have."""
        return self._masker(path)(text)

    def masked(self, fact: Fact) -> Fact:
        """A fact as the index has it, and so with the id that names it."""
        mask = self._masker(fact.path)
        subject, context = tuple(map(mask, fact.subject)), tuple(map(mask, fact.context))
        return fact._replace(text=mask(fact.text), subject=subject, context=context)

    def having(self, given: str) -> list[Fact]:
        """The facts that have these words, as their own or in what they quote."""
        self._parse(given)
        return [fact for fact in self.facts if any(has_words(text, given) for text in _texts(fact))]

    def at(self, indexed: Fact) -> Fact:
        """A fact of the index, as its file has it."""
        self._parse(indexed.path)
        return next((fact for fact in self.facts if fact.place == indexed.place), indexed)

    def saying_or_quoting(self, key: Key) -> list[Fact]:
        """The facts with this key's words, about any subject."""
        self._parse(key.words)
        return self._by_words[key.words]

    def _parse(self, text: str) -> None:
        wanted = _letters(text)
        for document in [document for document, its_words in self._unparsed.items() if wanted <= its_words]:
            del self._unparsed[document]
            for fact in _read(document, self._workspace):
                self.facts.append(fact)
                for key in {key_of(Quote(text)) for text in _texts(fact)}:
                    self._by_words[key.words].append(fact)


def key_of(quote: Quote) -> Key:
    """A key that also joins an entry to the copies that Bookend made of it, such as "Finished: …"."""
    return quote._replace(says=without_noted(undated(without_lead(quote.says)))).key


def _letters(text: str) -> set[str]:
    """A text's words apart from their digits, since a key takes "A4" for two."""
    return set(words(re.sub(r"\d+", " ", text)))


def _texts(fact: Fact) -> list[str]:
    if fact.role is Role.ARCHIVE:
        return list(filter(None, [fact.says, fact.successor]))
    return [fact.says, fact.retires.says] if fact.retires else [fact.says]


def _as_read(document: Document) -> str:
    """A file's text, without the escapes that its format may use."""
    if not document.file.format.is_markdown:
        return " ".join(block.text for block in document.blocks)
    return document.text


def _read(document: Document, workspace: Workspace) -> Iterator[Fact]:
    for fact in read_unmasked(document, workspace):
        if fact.form is not Form.CODE:
            yield fact._replace(path=document.path)
    for block in document.blocks:
        if block.kind == BlockKind.CODE or document.is_comment(block):
            for row in range(block.start, block.end):
                text = document.lines[row].strip().removeprefix("<!--").removesuffix("-->").strip()
                yield Fact(document.path, document.file.role, row, text, form=Form.CODE, end=row + 1)
