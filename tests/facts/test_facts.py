"""Reading facts from files as people write them, and resolving which still hold."""

from datetime import date, datetime, timezone
from unicodedata import normalize

import pytest

from bookend_lint.core.clock import Clock
from bookend_lint.facts.links import read_link
from bookend_lint.facts.reading import read_entries, read_facts
from bookend_lint.facts.status import Resolver
from bookend_lint.markdown.document import Document
from bookend_lint.workspace.locate import workspace_at
from tests.support.sandbox import MEMORY, TODAY, YESTERDAY

ARCHIVE = "memory/forgotten.md"


@pytest.fixture
def read(tmp_path):
    workspace = workspace_at(tmp_path, {})._replace(clock=Clock(datetime(2031, 4, 9, tzinfo=timezone.utc)))

    def read(text, path=TODAY, reader=read_entries):
        return reader(Document(workspace.layout.classify(path), text.encode()), workspace)

    return read


@pytest.fixture
def statuses(read):
    def statuses(files):
        facts = []
        for path, text in files.items():
            facts += read(text, path, read_facts)
        resolver = Resolver(facts, date(2031, 4, 9), lambda text: facts)
        return [str(resolver.resolve(fact).status) for fact in facts if fact.form == "entry"]

    return statuses


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Lessons:**\n- Prime it first\n", ["lesson: Prime it first"]),
        ("- dug\n**问题：**\n- 谁来\n", ["event: dug", "question: 谁来"]),
        ("**问题：**\n- 泵坏了\n\n## 其他\n- 问题：门坏了\n", ["event: 泵坏了", "event: 门坏了"]),
        ("- **Decisions:**\n  - zinc\n- dug\n", ["decision: zinc", "event: dug"]),
        ("## 決定事項\n- a b\n- c d\n", ["decision: a b", "decision: c d"]),
        (
            "## 🔧 Technical Decisions\n- zinc\n## Pending decisions\n- roof",
            ["decision: zinc", "event: roof"],
        ),
        ("## Key Decisions / Learnings\n- zinc\n", ["decision: zinc"]),
        ("## Decisions\n- No new decisions.\n- No reseller.\n", ["decision: No reseller."]),
        ("## Entscheidungen\n- Keine neuen Entscheidungen heute.\n", []),
        ("## Interview questions\n- why us?\n", ["event: why us?"]),
        (
            "## Next steps\n- Call\n  - after nine\n- [x] Paint\n- ✅ Sand\n- 09:00 Event: rain\n",
            ["todo: Call", "event: after nine", "event: Paint", "event: ✅ Sand", "event: rain"],
        ),
        ("- [ ] Order gutters\n- TODO: oil it\n", ["todo: Order gutters", "todo: oil it"]),
        (
            "**Lessons:**\n- one\n\nThen it rained.\n\n- two\n",
            ["lesson: one", "event: Then it rained.", "event: two"],
        ),
        ("- **9:05** **Decision:** cover\n- [09:10] lesson: listen\n", ["decision: cover", "lesson: listen"]),
        (
            "## Decisions Made\n- cover\n-\n- Lesson: listen\n## Questions\n(none yet)",
            ["decision: cover", "lesson: listen"],
        ),
        (
            "- dug\n<<<<<<< HEAD\n- ours\n=======\n- theirs\n>>>>>>> b\n",
            ["event: dug", "event: ours", "event: theirs"],
        ),
        ("- Formerly: a barn\n", ["event: Formerly: a barn"]),
        ("• Decision: zinc\n• dug\n-[ ] oil it\n", ["decision: zinc", "event: dug", "todo: oil it"]),
        ("<details>\n- Lesson: listen\n</details>\n\n<!-- - Lesson: not this -->\n", ["lesson: listen"]),
    ],
)
def test_the_kind_of_each_entry(read, text, expected):
    assert [f"{fact.kind}: {fact.text}" for fact in read(text)] == expected


@pytest.mark.parametrize(
    ("path", "line", "time", "text"),
    [
        (TODAY, "- 2:30 PM dug", "14:30", "dug"),
        (TODAY, "- 12:05 a.m. dug", "00:05", "dug"),
        (TODAY, "- 10:00-11:30 dug", "", "10:00-11:30 dug"),
        (MEMORY, "- 1:10 is the dilution", "", "1:10 is the dilution"),
    ],
)
def test_the_time_of_an_entry(read, path, line, time, text):
    assert [(fact.time, fact.text) for fact in read(line, path)] == [(time, text)]


def test_an_entry_keeps_what_gives_it_meaning(read):
    text = "# Things\n## Houses\n### North\n- Status: heated\n\nAnna sent two:\n- a fix\n  - small\n\n"
    text += "## Valves\n| Name | Bar |\n|---|---|\n| east | 2 |\n"
    assert [(fact.context, fact.parent, fact.text) for fact in read(text, MEMORY)] == [
        (("Houses", "North"), "", "Status: heated"),
        (("Houses", "North", "Anna sent two"), "", "a fix"),
        (("Houses", "North", "Anna sent two"), "a fix", "small"),
        (("Valves", "| Name | Bar |"), "", "| east | 2 |"),
    ]


@pytest.mark.parametrize(
    ("text", "says", "retires"),
    [
        ("gas (replaces: oil)", "gas", "oil"),
        ("gas (Replaces: oil (the old tank)).", "gas", "oil (the old tank)"),
        ("gas (replaces: a) oil)", "gas", "a) oil"),
        ("pnpm (replaces: npm) but only here", "pnpm (replaces: npm) but only here", ""),
        ("pnpm (replaces: npm) here (for now)", "pnpm (replaces: npm) here (for now)", ""),
        ("pnpm (replaces: npm) here (replaces: yarn)", "pnpm (replaces: npm) here", "yarn"),
    ],
)
def test_only_the_end_of_an_entry_links_it(text, says, retires):
    link = read_link(text)
    assert (link.says, str(link.retires or "")) == (says, retires)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {YESTERDAY: "- heat with the oil", TODAY: "- gas (replaces: Heat with oil)"},
            ["replaced", "current"],
        ),
        ({YESTERDAY: "- gas (replaces: oil)", TODAY: "- oil"}, ["current", "current"]),
        ({TODAY: "- oil, because it is cheap\n- gas (replaces: oil)"}, ["replaced", "current"]),
        ({TODAY: "- oil\n  - from Holm\n- gas (replaces: oil)"}, ["replaced", "replaced", "current"]),
        ({TODAY: "- Question: who?\n- Ines (answers: who?)"}, ["answered", "current"]),
        (
            {YESTERDAY: "- [ ] dig a pond", TODAY: "- [x] Dig a pond\n- [ ] dig a pond"},
            ["replaced", "current", "current"],
        ),
        ({MEMORY: "- shut (until 2031-04-08)\n- open (until 2031-04-09)"}, ["expired", "current"]),
        ({MEMORY: "- oil", TODAY: "- gas (replaces: oil)"}, ["replaced", "current"]),
        (
            {MEMORY: "- oil", TODAY: "- gas (replaces: oil)\n- oil (replaces: gas)"},
            ["current", "replaced", "current"],
        ),
        (
            {MEMORY: "- oil", YESTERDAY: "- oil", ARCHIVE: "- 2031-04-08 Forgotten: oil"},
            ["current", "forgotten", "forgotten"],
        ),
        (
            {TODAY: "- 09:00 Event: oil\n- 11:00 Event: oil", ARCHIVE: "- 2031-04-09 10:00 Forgotten: oil"},
            ["forgotten", "current", "forgotten"],
        ),
        (
            {YESTERDAY: "- oil", ARCHIVE: "- 2031-04-09 Replaced: oil (replaced by: gas)"},
            ["replaced", "replaced"],
        ),
        (
            {
                MEMORY: "## Anna\n- In Bonn\n## Ben\n- In Bonn",
                TODAY: "- In Ulm (replaces: In Bonn (in: MEMORY.md; about: Ben))",
            },
            ["current", "replaced", "current"],
        ),
        (
            {
                MEMORY: "- Clients\n  - Anna\n    - late\n  - Ben\n    - late",
                TODAY: "- gone (replaces: Ben (in: MEMORY.md; about: Clients))",
            },
            ["current", "current", "current", "replaced", "replaced", "current"],
        ),
        (
            {MEMORY: "## Lessons (Anna)\n- oil\n## Lessons (Ben)\n- oil", TODAY: "- gas (replaces: oil)"},
            ["current"] * 3,
        ),
        (
            {TODAY: "- oil, because it is cheap\n- oil, because it is here\n- gas (replaces: oil)"},
            ["current"] * 3,
        ),
        (
            {TODAY: "- oil\n- oil, because it is here\n- gas (replaces: oil)"},
            ["replaced", "current", "current"],
        ),
        (
            {"memory/fuel.md": "- oil", YESTERDAY: "- oil", TODAY: "- gas (replaces: oil)"},
            ["replaced", "replaced", "current"],
        ),
        (
            {
                MEMORY: "## Ben\n- In Bonn",
                YESTERDAY: "- In Ulm (replaces: In Bonn)",
                ARCHIVE: "- 2031-04-09 Forgotten: In Bonn (in: MEMORY.md; about: Anna)",
            },
            ["current", "current", "forgotten"],
        ),
        (
            {MEMORY: "- His key is in the safe", TODAY: "- lost (replaces: Her key is in the safe)"},
            ["current"] * 2,
        ),
        ({MEMORY: "- dig", TODAY: "- Todo: dig\n- done (closes: dig)"}, ["current", "replaced", "current"]),
        ({TODAY: "## Anna\n- [ ] call\n## Ben\n- [x] call"}, ["current", "current"]),
        (
            {MEMORY: "- shut (until 1 April)", "memory/2031-03-01.md": "- shut (until 1 April)"},
            ["current", "expired"],
        ),
    ],
)
def test_what_still_holds(statuses, files, expected):
    assert statuses(files) == expected


def test_a_rewording_does_not_retire_itself(statuses):
    old = "water young tomato plants early each summer morning"
    new = old.replace("early", "gently early")
    assert statuses({MEMORY: f"- {new}", TODAY: f"- {old}\n- {new} (replaces: {old})"}) == [
        "current",
        "replaced",
        "current",
    ]


@pytest.mark.parametrize("path", [TODAY, MEMORY, "memory/café.md"])
def test_an_id_is_the_same_however_the_accents_are_saved(read, path):
    text = "## Leçon: jamais de crème ici\n\n## Zoë\n\n- Décision: un café\n  - très noir\n- がんばる\n"
    composed = read(text, path)
    decomposed = read(normalize("NFD", text), normalize("NFD", path))
    assert len(composed) >= 3
    assert [(fact.id, fact.kind) for fact in decomposed] == [(fact.id, fact.kind) for fact in composed]
