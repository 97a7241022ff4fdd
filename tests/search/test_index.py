from datetime import date

from bookend_lint.facts.entries import Kind
from bookend_lint.history.source import Source
from bookend_lint.search import consult
from bookend_lint.workspace.locate import open_workspace


def ask(ws, question):
    return consult(Source.on_disk(open_workspace(ws.root)), question)


def test_the_latest_of_a_kind_and_a_count_of_the_earlier(folder):
    for day in (3, 1, 2):
        folder.write(f"memory/2031-03-0{day}.md", f"- Lesson: number {day}\n- swept\n")
    latest = ask(folder, lambda index: index.noted(Kind.LESSON, latest=2))
    assert [fact.text for fact in latest] == ["number 2", "number 3"]
    assert ask(folder, lambda index: index.count_noted(Kind.LESSON, date(2031, 3, 3))) == (
        2,
        date(2031, 3, 1),
    )
    assert ask(folder, lambda index: index.count_noted(Kind.TODO, date.max)) == (0, None)


def test_entries_are_found_by_their_words(folder):
    folder.write("memory/2031-03-01.md", "- calibrated the hygrometer\n- 🎉\n")
    for words, row in (("hygrometer", 0), ("calibrated a hygrometer", 0), ("🎉", 1)):
        (fact,) = ask(folder, lambda index, words=words: index.with_words(words))
        assert fact.row == row


def test_many_files_are_all_indexed(folder):
    """In a program of its own, where they are read in parallel."""
    folder.write("MEMORY.md", "# Memory\n")
    for number in range(320):
        folder.write(f"memory/bed-{number}.md", "- weeded\n")
    assert folder.spawn("bookend", "recall", "weeded", "--limit", "999").stdout.count("weeded") == 320
