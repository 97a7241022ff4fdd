"""A small, invented memory in each layout."""

import json

from tests.support.sandbox import EVENTS

AUTO = ".claude/memory"
BANK = "memory-bank"
DAY_TEMPLATE = "# {{date:dddd}}\n\n- **Weather:**\n- [ ] Water the seedlings\n"


def topic(description, kind, body, nested=False):
    field = f"metadata:\n  type: {kind}" if nested else f"type: {kind}"
    return f"---\nname: a topic\ndescription: {description}\n{field}\n---\n\n{body}\n"


def auto_memory(folder=f"{AUTO}/"):
    return {
        f"{folder}MEMORY.md": "- [Labels](labels.md) — since ink fades\n- [Pond](pond.md) — the liner\n",
        f"{folder}labels.md": topic("How to label trays", "feedback", "Write tray labels in pencil."),
        f"{folder}pond.md": topic(
            "The pond is half dug", "project", "The liner comes from Ghent.", nested=True
        ),
    }


def stamped(separator=" "):
    return "".join(
        f"[2031-04-0{day} 10:00:05]{separator}{text}\n\n" for day, text in enumerate(EVENTS[:6], 1)
    )


MEMORY_BANK = {
    f"{BANK}/projectbrief.md": "# Brief\n\nThis file provides the outline.\n\n## Aim\n\nPlan seed trays.\n",
    f"{BANK}/productContext.md": "# Product\n\n## Users\n\n- Nurseries with one greenhouse\n",
    f"{BANK}/activeContext.md": (
        "# Context\n\n## Current Focus\n\n- The frost calendar\n\n## Next Steps\n\n1. Add the alpine zones\n"
    ),
    f"{BANK}/decisionLog.md": f"# Decision Log\n\n{stamped(' - ')}",
}
HERMES = {
    "memories/MEMORY.md": "The boiler is in the shed.\n§\nCompost comes on Fridays,\n\nexcept in winter.",
    "memories/USER.md": "Wants metric units.",
}
NANOBOT = {"memory/MEMORY.md": "# Memory\n\n- The hives face south.\n", "memory/HISTORY.md": stamped()}
VAULT = {
    ".obsidian/daily-notes.json": json.dumps(
        {"folder": "Diary", "format": "YYYY/DD-MM-YYYY", "template": "Day"}
    ),
    "Day.md": DAY_TEMPLATE,
    "Diary/2031/08-04-2031.md": f"{DAY_TEMPLATE}- pruned the [[quince]]\n",
    "Diary/2031/12-04-2031.md": f"{DAY_TEMPLATE}- collect the rootstocks\n",
}
BY_PRESET = {
    "claude-memory": auto_memory(),
    "memory-bank": MEMORY_BANK,
    "hermes": HERMES,
    "nanobot": NANOBOT,
    "obsidian": VAULT,
}


def lay_out(sandbox, files):
    for path, text in files.items():
        sandbox.write(path, text)
    if (sandbox.root / ".git").exists():
        sandbox.commit()
    return sandbox
