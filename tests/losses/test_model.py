"""Whatever is done to a workspace of any layout, `restore --all` finds every sentence that was ever seen.

The steps are drawn from commands, `undo`, edits by hand, an assistant's tools, git accidents and idle weeks.
"""

import random
import re

import pytest

from bookend_lint.workspace import open_workspace
from tests.hosts.conftest import Assistant
from tests.layouts.samples import BY_PRESET, lay_out
from tests.support.sandbox import CONFIG, MEMORY, STATE, TODAY, bullets

pytestmark = pytest.mark.slow
STEPS = 30
GIT_ACCIDENTS = ["reset --hard", "reset --hard HEAD~1", "checkout -- .", "clean -fdx", "stash -u"]
WRITING_COMMANDS = [
    ["note"],
    ["remember"],
    ["remember", "--section", "preferences"],
    ["remember", "--topic", "pests"],
    ["checkpoint"],
    ["checkpoint", "--task"],
]
LAYOUTS = {
    **BY_PRESET,
    "openclaw": {"SOUL.md": "# Soul\n\n- Speaks plainly of frost.\n", MEMORY: "- Keeps bees.\n", TODAY: ""},
    "marvin": {"state/current.md": "# Current State\n", "sessions/2031-04-08.md": "- swept the yard\n"},
}


class Story:
    """A workspace, and every sentence that Bookend has written or that one of its hooks has seen."""

    def __init__(self, ws, seed):
        self.ws, self.draw = ws, random.Random(seed)
        self.assistant = Assistant(ws)
        self.unused = [line.removeprefix("- ") for line in bullets(3 * STEPS, seed).splitlines()]
        self.sentences = []
        self.commands = []  # the sentence of each that `undo` may yet take back

    def new_sentence(self):
        self.sentences.append(self.unused.pop())
        return self.sentences[-1]

    def any_file(self):
        """A memory file in which people and assistants write lists."""
        workspace = open_workspace(self.ws.root)
        found = [workspace.layout.classify(path) for path in sorted(self.ws.files())]
        paths = [file.path for file in found if file.holds_facts and file.path.endswith(".md")]
        return self.draw.choice(paths or [workspace.config.paths.memory])

    def text_of(self, path):
        return self.ws.read(path) if (self.ws.root / path).exists() else ""

    def run_a_command(self):
        if self.ws.run(*self.draw.choice(WRITING_COMMANDS), self.unused[-1]).returncode == 0:
            self.commands.append(self.new_sentence())

    def undo(self):
        if self.commands and self.ws.run("undo").returncode == 0:
            taken_back = self.commands.pop()
            assert taken_back not in self.text_of_every_file()
            if taken_back in self.ws.git("log", "--patch"):  # then it counts as dismissed
                self.sentences.remove(taken_back)

    def append_by_hand(self):
        path = self.any_file()
        added = self.draw.choice(["- {}\n", "- {}\n  - {}\n", "\n{}\n"])
        added = added.format(*(self.new_sentence() for _ in range(added.count("{}"))))
        self.assistant.writes(path, f"{self.text_of(path).rstrip()}\n{added}")

    def change_one_line(self):
        """Delete it, or put a near twin in its place, which looks like a correction."""
        path = self.any_file()
        held = [sentence for sentence in self.sentences if sentence in self.text_of(path)]
        if held:
            sentence = self.draw.choice(held)
            text = re.sub(rf"(?m)^.*{sentence}.*\n?", "", self.text_of(path))
            if self.draw.random() < 0.3 and sentence not in self.commands:
                self.sentences.append(f"{sentence.rpartition(' ')[0]} {self.unused.pop()[:6]}")
                text = self.text_of(path).replace(sentence, self.sentences[-1])
            self.assistant.writes(path, text)

    def overwrite_with_a_tool(self):
        path, text = self.any_file(), f"- {self.unused[-1]}\n"
        if not self.assistant.asks_to_write(text, path):
            self.new_sentence()
            self.assistant.writes(path, text)

    def wipe_in_a_shell(self):
        self.assistant.runs(f"{self.draw.choice([': >', 'rm -f'])} '{self.any_file()}' || true")

    def have_a_git_accident(self):
        self.assistant.runs(f"git {self.draw.choice(GIT_ACCIDENTS)} || true")

    def commit(self):
        self.ws.git("add", "-A")
        self.ws.git("commit", "-q", "--allow-empty", "--no-verify", "-m", "Save")

    def restore(self):
        if "Restored" in self.ws.ok("restore"):
            self.commands.clear()

    def stay_away(self):
        self.assistant.wait(9 * 24 * 60)
        self.commands.clear()
        self.assistant.start()

    def text_of_every_file(self):
        return b"".join(self.ws.files().values()).decode()

    def play(self, weights):
        self.commit()
        self.assistant.start()
        for step in self.draw.choices(list(weights), list(weights.values()), k=STEPS):
            self.assistant.wait(3)
            step()

    def missing(self, *also):
        held = "".join([self.text_of_every_file(), *also])
        return [sentence for sentence in self.sentences if sentence not in held]


@pytest.mark.parametrize("layout", ["bookend", *LAYOUTS])
@pytest.mark.parametrize("seed", range(2))
def test_every_sentence_that_was_seen_comes_back(request, layout, seed):
    ws = request.getfixturevalue("ws" if layout == "bookend" else "repo")
    if layout != "bookend":
        lay_out(ws, {**LAYOUTS[layout], CONFIG: f"preset: {layout}\n"})
    story = Story(ws, f"{layout} {seed}")
    story.play(
        {
            story.run_a_command: 6,
            story.append_by_hand: 5,
            story.change_one_line: 5,
            story.undo: 2,
            story.overwrite_with_a_tool: 1,
            story.wipe_in_a_shell: 1,
            story.have_a_git_accident: 1,
            story.commit: 1,
            story.restore: 1,
            story.stay_away: 1,
        }
    )
    assert len(story.sentences) >= 5
    ws.ok("restore", "--all", ".")
    assert story.missing() == []
    assert "Restored" not in ws.ok("restore", "--all", ".")


@pytest.mark.parametrize("seed", [1, 6])
def test_no_accident_loses_a_sentence_in_silence(ws, seed):
    story = Story(ws, seed)
    story.any_file = lambda: story.draw.choice([TODAY, MEMORY, "memory/pests.md"])
    story.play(
        {
            story.run_a_command: 6,
            story.append_by_hand: 3,
            story.overwrite_with_a_tool: 1,
            story.wipe_in_a_shell: 2,
            lambda: story.assistant.runs(f": > {STATE}"): 1,
            story.have_a_git_accident: 3,
            story.commit: 2,
            story.restore: 1,
        }
    )
    in_git = ws.git("log", "--all", "--reflog", "--patch", "-m")
    if story.missing(in_git):
        assert ws.findings(command="audit")
    story.restore()
    assert story.missing(in_git) == []
    assert ws.findings(command="audit") == set()


def test_one_entry_that_a_reset_takes_from_a_curated_file_comes_back(ws):
    assistant = Assistant(ws)
    assistant.writes(MEMORY, ws.read(MEMORY) + "- Net the cherries before June.\n")
    assert f"bookend restore {MEMORY}" in assistant.runs("git reset --hard")
    ws.ok("restore")
    assert "cherries" in ws.read(MEMORY)
