"""What one erasure reaches: a fact, its exact copies, its earlier wordings, and the links that quote them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from bookend_lint import facts
from bookend_lint.core.errors import BookendError
from bookend_lint.curate.erase.files import Files, key_of
from bookend_lint.curate.erase.sentences import IsUnwanted, cut, sentences
from bookend_lint.facts import Fact, Form, Key, Kind, Quote, Verb
from bookend_lint.history import Source
from bookend_lint.markdown import Document, MemoryFile, Role
from bookend_lint.schedule import with_due_date
from bookend_lint.search import consult, nearest_entries
from bookend_lint.text.keywords import keyword_stems
from bookend_lint.text.likeness import has_words, same_words
from bookend_lint.text.wording import excerpt
from bookend_lint.text.words import WordSets, words
from bookend_lint.workspace import Editor, Shelf, Workspace, left_behind
from bookend_lint.writing import as_list, copies_of, distinct, none_fits

OWN_COPIES = "(Bookend's own copies)"
_MOST_TRIED = 20
_FEWEST_WORDS = 3  # of a line that says anything


class Traces:
    """The facts that the `words` are erased from, with every entry that says or quotes one of them."""

    def __init__(self, files: Files, words: str, starts: Sequence[Fact] = ()) -> None:
        """Take in each fact in which one of the `starts` has the words: its own, or one that it quotes."""
        self.files = files
        self.words = words
        self.entries: set[Fact] = set()
        self._unwanted: dict[Key, IsUnwanted] = {}
        for fact in starts:
            for key in self._keys_with_the_words(fact):
                self.follow(key, self._has_the_words)

    def follow(self, start: Key, is_unwanted: IsUnwanted) -> None:
        """Take in a fact's copies, and go back through its earlier wordings."""
        waiting = [(start, is_unwanted)]
        while waiting:
            key, is_unwanted = waiting.pop()
            if key in self._unwanted:
                continue
            self._unwanted[key] = is_unwanted
            for fact in self.files.saying_or_quoting(key):
                wordings = self.wordings(fact)
                if key not in wordings:
                    continue
                self.entries.add(fact)
                earlier = self._earlier(fact, key)
                if earlier is None or earlier not in wordings:
                    continue
                was_unwanted = self._in_earlier_words(wordings[key], is_unwanted)
                if any(map(was_unwanted, sentences(wordings[earlier]))):
                    waiting.append((earlier, was_unwanted))

    def wordings(self, fact: Fact) -> dict[Key, str]:
        """What an entry says, and what it quotes as its successor or as replaced."""
        quotes = [own_quote(fact), successor_quote(fact) if fact.role is Role.ARCHIVE else fact.retires]
        return {self._meant(quote): quote.says for quote in quotes if quote and quote.says}

    def erased_wordings(self) -> Iterator[str]:
        for fact in self.entries:
            yield from (text for key, text in self.wordings(fact).items() if key in self._unwanted)

    def erased_sentences(self) -> list[str]:
        return [
            sentence
            for fact in self.entries
            for key, text in self.wordings(fact).items()
            if key in self._unwanted
            for sentence in filter(self._unwanted[key], sentences(text))
        ]

    def follow_edits(self, editor: Editor) -> None:
        """Take in what an entry said before words were added to it by hand, since a link may quote that."""
        versions = editor.workspace.versions()
        erased = WordSets(map(words, self.erased_sentences()))
        by_path = defaultdict(list)
        for fact in self.entries:
            if not fact.is_logged and fact.path != OWN_COPIES:
                by_path[fact.path].append(fact)
        for path, in_file in by_path.items():
            now = editor.read(path).lines
            texts = [*(version.lines for version in versions.of(path)), now]
            for old, new in pairwise(map(set, texts)):
                came = new - old
                subjects = {fact.quote._replace(says="") for fact in in_file if now[fact.row] in came}
                gone = {facts.read_line(line).text for line in old - new} if subjects else set()
                earlier = [
                    said for said in gone if len(words(said)) >= _FEWEST_WORDS and erased.any_has(words(said))
                ]
                for subject, said in product(subjects, earlier):
                    self.follow(key_of(subject._replace(says=said)), bool)

    def overlaps(self, text: str) -> bool:
        """Whether a text holds all of an erased one, or is all in it, as a line is before it was added to."""
        return any(has_words(text, other) or has_words(other, text) for other in self.erased_wordings())

    def covers(self, fact: Fact) -> bool:
        return all(key in self._unwanted for key in self._keys_with_the_words(fact))

    def left_of(self, quote: Quote, text: str, *, keep_label: bool = False) -> str:
        """What stays of the `text` of a fact."""
        is_unwanted = self._unwanted.get(self._meant(quote))
        return cut(text, is_unwanted, keep_label=keep_label) if is_unwanted else text

    def entries_naming_a_subject(self) -> set[Fact]:
        """Those whose link has erased words only as the heading or the parent of what it quotes."""
        linking = [(fact, fact.retires) for fact in self.files.facts if fact.retires]
        return {fact for fact, quote in linking if self.with_subject_cut(quote) != quote}

    def with_subject_cut(self, quote: Quote) -> Quote:
        """A link names the heading or the parent of its entry, which may have been erased."""
        names = quote.names
        left = [
            self.left_of(Quote(name, quote.path, facts.BETWEEN_NAMES.join(names[:level])), name)
            for level, name in enumerate(names)
        ]
        return quote._replace(subject=facts.BETWEEN_NAMES.join(left))

    def _has_the_words(self, text: str) -> bool:
        return has_words(text, self.words)

    def _keys_with_the_words(self, fact: Fact) -> list[Key]:
        return [key for key, text in self.wordings(fact).items() if self._has_the_words(text)]

    def _in_earlier_words(self, later: str, is_unwanted: IsUnwanted) -> IsUnwanted:
        """A sentence is an earlier wording if it shares a word with an erased one, unless it stays."""
        staying = set(map(same_words, sentences(cut(later, is_unwanted))))
        erased = [sentence for sentence in sentences(later) if same_words(sentence) not in staying]
        stems = keyword_stems(" ".join(erased))

        def was_unwanted(sentence: str) -> bool:
            is_alike = same_words(sentence) not in staying and not stems.isdisjoint(keyword_stems(sentence))
            return is_alike or self._has_the_words(sentence)

        return was_unwanted

    def _earlier(self, fact: Fact, key: Key) -> Key | None:
        """What the entry has on record as the forerunner of this wording."""
        own = self._meant(own_quote(fact))
        if fact.role is Role.ARCHIVE:
            return None if own == key else own
        _, old, verb = facts.read_link(fact.text)
        return self._meant(old) if old and verb is Verb.REPLACES and own == key else None

    def _meant(self, quote: Quote) -> Key:
        """A quote without a place means the fact with its words, if there is only one."""
        key = key_of(quote)
        if quote.path:
            return key
        placed = filter(lambda other: other.path, map(own_quote, self.files.saying_or_quoting(key)))
        keys = {other for other in map(key_of, placed) if other.words == key.words}
        return keys.pop() if len(keys) == 1 else key


def own_quote(fact: Fact) -> Quote:
    """An older line of the archive does not say where its entry was."""
    return fact.retires if fact.role is Role.ARCHIVE and fact.retires else fact.quote


def successor_quote(archived: Fact) -> Quote:
    """A successor is about the same subject. Where there was none, it may have gone to a topic file."""
    return archived.quote._replace(says=archived.successor) if archived.subject else Quote(archived.successor)


def find_traces(editor: Editor, name: str, *, everywhere: bool) -> Traces:
    """The traces of the one fact that an id or some words mean, or of the words `everywhere`.

    If somebody has deleted the fact by hand, it is looked for in Bookend's own copies.
    """
    workspace = editor.workspace
    source = Source.on_disk(workspace)
    documents = [editor.read(file.path) for file in source.files.values() if file.holds_facts]
    files = Files(workspace, documents)
    named = consult(source, lambda index: index.with_id(facts.read_id(name))) if facts.read_id(name) else []
    if named and named[0].form is not Form.CODE:
        return _of_id(files, named[0], everywhere)
    matches = files.having(name)
    if not matches:
        versions = workspace.versions()
        kept = [*left_behind(workspace, versions.store), *versions.on(*Shelf)]
        lines = [line for version in kept for line in version.lines if has_words(line, name)]
        everywhere = everywhere or not lines  # a prompt and the reply that repeats it are not two facts
        files = Files(workspace, [*documents, _as_file(lines or _said(workspace, name))])
        matches = files.having(name)
    if not matches:
        raise none_fits(name, consult(source, lambda index: nearest_entries(index, name)), "entries")
    if everywhere:
        return Traces(files, name, matches)
    for fact in sorted(matches, key=lambda fact: fact.kind is Kind.FORMERLY)[:_MOST_TRIED]:
        traces = Traces(files, name, [fact, *_former_lines(fact, matches)])
        is_one_place = len([copy for copy in distinct(matches) if copy.key == fact.key]) == 1
        if is_one_place and all(map(traces.covers, matches)):
            return traces
    raise BookendError(
        f'"{excerpt(name)}" is in different facts, so nothing was erased. Give the id of one, to erase all '
        f"of it, or more of its words, or --all:{as_list(list(map(files.masked, matches)))}"
    )


def _of_id(files: Files, indexed: Fact, everywhere: bool) -> Traces:
    """The index has the fact without its credentials, which must go too."""
    fact = files.at(indexed)
    if everywhere:
        return Traces(files, fact.says, files.having(fact.says))
    traces = Traces(files, fact.says)
    traces.follow(key_of(fact.quote), bool)  # every sentence is unwanted
    copies = [other for other in traces.entries if other.key == fact.key]
    traces.entries -= set(copies).difference(copies_of(fact, copies))
    return traces


def _former_lines(fact: Fact, matches: Sequence[Fact]) -> list[Fact]:
    """What the state said of the same thread or task before a checkpoint changed it."""

    def name(entry: Fact) -> str:
        return same_words(facts.read_thread(with_due_date(facts.without_lead(entry.says), None)).name)

    return [other for other in matches if other.kind is Kind.FORMERLY and name(other) == name(fact)]


def _said(workspace: Workspace, given: str) -> list[str]:
    """The sentences of the kept turns that have the given words."""
    texts = [text for turn in workspace.turns().read() for text in (turn.prompt, turn.reply, *turn.files)]
    return [sentence for text in texts for sentence in sentences(text) if has_words(sentence, given)]


def _as_file(lines: Sequence[str]) -> Document:
    text = "\n\n".join(dict.fromkeys(line.strip() for line in lines))
    return Document(MemoryFile(OWN_COPIES, Role.MEMORY), text.encode(errors="replace"))
