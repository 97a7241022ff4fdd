preset: bookend
timezone: Europe/Berlin
max_age: 24h
checkpoint_interval: 30m
hooks: true

exclude: [raw/]
ignore: {"memory/old-*.md": [safety]}
severity: {daily-size: "off"}

limits:
  state_lines: 50
  state_chars: 12000
  memory_lines: 100
  memory_chars: 20000
  note_bytes: 50000
  protocol_chars: 20000
  work_commits: 5
  review_days: 90

paths:
  state: state/current.md
  memory: MEMORY.md
  notes: memory
  agents: AGENTS.md
  routines: state/ROUTINES.md
  backlog: state/nightly-backlog.md
  builds: memory/nightly-builds.md
  archive: memory/forgotten.md

nightly:
  assistant: claude
  command: []
  timeout: 1h
  attempts: 3

sections:
  threads: [Offene Themen]
