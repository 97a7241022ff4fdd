# Every hook takes no file names and always runs: a stale state or a deleted note is in no changed file.
# They are verbose because pre-commit hides the warnings of a hook that passes.
# For a repository with several agents, give any of them `args: [--recursive]`.

- id: bookend
  name: bookend
  description: Check the assistant's memory with every rule.
  entry: bookend check --pre-commit
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"

- id: bookend-state
  name: bookend (state)
  description: Check the form and size of the state file.
  entry: bookend check --pre-commit --select state
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"

- id: bookend-daily
  name: bookend (daily notes)
  description: Check the daily notes, and that none has lost text.
  entry: bookend check --pre-commit --select daily
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"

- id: bookend-freshness
  name: bookend (freshness)
  description: Check that the state has kept up with the work.
  entry: bookend check --pre-commit --select checkpoint
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"

- id: bookend-memory
  name: bookend (long-term memory)
  description: Check the form and size of MEMORY.md.
  entry: bookend check --pre-commit --select memory
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
