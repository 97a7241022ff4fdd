# Bookend's settings. Edit them freely: `copier update` merges changed answers in around your edits.

# The layout, and with it the rules that apply: bookend, openclaw, marvin, or another tool's.
preset: bookend

# The IANA zone that decides where a day ends. While it is empty, stamps carry their UTC offset.
timezone: "Europe/Berlin"

# How often the assistant is reminded to save a checkpoint.
checkpoint_interval: 30m

# How far the state may fall behind the work before a commit is refused.
max_age: 24h

# More that you can set:
# nightly: {assistant: claude}
# hooks: false
# commit: false  # true makes `bookend wrap` commit the memory files
# prompt_recall: true  # false stops the hooks from bringing up what a prompt or an action touches
# capture: true  # false stops the hooks from keeping prompts and replies, and deletes those kept
# briefing_pages: 4  # of 9,000 bytes each
# severity: {daily-size: "off"}
# limits: {memory_lines: 150}
# include: ["docs/decisions"]
# exclude: ["imported-*.md"]

# Lasting facts are shared. Each person's state and notes are their own, and git ignores them.
team: true
