# No tasks, migrations or extensions: this template never needs --trust.
_min_copier_version: "9.19.1"
_subdirectory: template

# The user's files are listed twice, and it takes both lists to protect them. With `_skip_if_exists`
# alone, an update deletes a file whose seed was dropped; with `_exclude` alone, a recopy overwrites it.
# Never take a path off these lists, even after the template has stopped shipping it.
_skip_if_exists:
  - /AGENTS.md
  - /CLAUDE.md
  - /GEMINI.md
  - /MEMORY.md
  - /state
  - /memory
  - /sessions
  - /.gitignore
  - /.gitattributes
  - /.agents
  - /.claude
  - /.codex
  - /.cursor
  - /.devin
  - /.gemini
  - /.windsurf
  - /.github/copilot-instructions.md
  - /.github/hooks

_exclude:
  - |
    {% if _copier_operation == 'update' %}
    /AGENTS.md
    /CLAUDE.md
    /GEMINI.md
    /MEMORY.md
    /state
    /memory
    /sessions
    /.gitignore
    /.gitattributes
    /.agents
    /.claude
    /.codex
    /.cursor
    /.devin
    /.gemini
    /.windsurf
    /.github/copilot-instructions.md
    /.github/hooks
    {% endif %}
  # Files with two owners: an update merges into them, and a copy or recopy leaves them alone.
  - |
    {% for path in ['/.bookend/config.yml', '/.pre-commit-config.yaml'] %}
    {% if _copier_operation == 'copy' and (destination_glob ~ path) | fileglob %}
    {{ path }}
    {% endif %}
    {% endfor %}
  # Files that `bookend init` asks for (`_for_init`), to merge them, to put them elsewhere or to upgrade from them.
  - |
    {% if _for_init is undefined %}
    /_earlier
    {% if subfolder or not owns_pre_commit_config %}
    /.pre-commit-config.yaml
    {% endif %}
    {% if subfolder %}
    /.github/workflows
    {% endif %}
    {% for key in paths if key in usual_paths %}
    /{{ usual_paths[key] }}{{ '/.gitattributes' if key == 'notes' }}
    {% endfor %}
    {% endif %}
  - |
    {% if not ci or not repo_url %}
    /.github/workflows
    {% endif %}
    {% if not team %}
    .gitignore
    {% endif %}
    {% if preset != 'marvin' %}
    /sessions
    {% endif %}
    {% if not overnight %}
    /state/nightly-backlog.md
    /memory/nightly-builds.md
    {% endif %}
    {% if 'claude' not in assistants %}
    /CLAUDE.md
    /.claude
    {% endif %}
    {% if 'gemini' not in assistants %}
    /GEMINI.md
    {% endif %}
    {% for host in ['codex', 'cursor', 'gemini'] if host not in assistants %}
    /.{{ host }}
    {% endfor %}
    {% if 'copilot' not in assistants %}
    /.github/hooks
    {% endif %}
    {% if 'openclaw' not in assistants %}
    /.bookend/openclaw
    {% endif %}
    {% if not assistants | reject('eq', 'claude') | list %}
    /.agents
    {% endif %}
  - _adopted
  - _wiring
  - .DS_Store
  - __pycache__

_message_after_copy: |
  The files are in place. To have each commit checked:

    cd {{ _copier_conf.dst_path | string | quote }} && git init && pre-commit install
    git add -A && git commit -m "Start the assistant's memory"

  The assistant then keeps the files by hand. For an automatic briefing, or if the folder had files
  before, also install the command, and run it there:

    pip install {{ requirement | quote if requirement else 'PATH-TO-BOOKEND' }}
    bookend init
  {%- if url_is_local %}

  Bookend is known here only by a path on this machine, which teammates and CI runners cannot reach.
  Before you share the workspace, run: bookend init --data repo_url=URL
  {%- endif %}
  {%- if draft_base %}

  The template had uncommitted changes. The hook and later updates start from its last commit.
  {%- endif %}

_message_after_update: |
  Your memory files were not touched. Run `bookend init` to bring AGENTS.md, the skills and the
  hooks up to date, then read `git diff`, resolve any conflict markers, and commit.

# What the questions need to know

destination_glob:
  type: str
  when: false
  default: "{{ _copier_conf.dst_path | string | regex_replace('([*?[])', '[\\\\1]') }}"

# Copier loads the answers file that it finds, whoever wrote it. Ours always has `subfolder`.
has_foreign_answers:
  type: bool
  when: false
  default: >-
    {{ subfolder is undefined and (destination_glob ~ '/' ~ _copier_conf.answers_file) | fileglob | length > 0 }}

# The template's own address, made absolute and cleared of any password or token.
source:
  type: str
  when: false
  default: >-
    {%- if _src_path | regex_search('^(gh:|gl:|git[+]|[A-Za-z][\\w+.-]*://|[^/]+@[^/]+:)') -%}
    {{ _src_path | regex_replace('(https?://)[^/]*@', '\\1') | regex_replace('(://[^/:@]*):[^/]*@', '\\1@') }}
    {%- elif _src_path -%}
    {{ _src_path | expanduser | realpath }}
    {%- endif -%}

# From a checkout with uncommitted changes, Copier makes a commit that it then throws away, so that
# nothing could be pinned to it. The reflog of its clone names the real commit underneath.
draft_base:
  type: str
  when: false
  default: >-
    {%- set reflog %}{% include '.git/logs/HEAD' ignore missing %}{% endset -%}
    {{ reflog | regex_findall('(?m)^([0-9a-f]+) .*\\tcommit: Copier automated commit') | join }}

pin:
  type: str
  when: false
  default: "{{ draft_base or _copier_conf.vcs_ref_hash or _commit | default('', true) }}"

# The questions. Those that a newcomer could not answer have `ask: false`; `--data` still sets them.

workspace_name:
  type: str
  help: What is this workspace called?
  default: "{{ _folder_name }}"
  validator: >-
    {% if has_foreign_answers -%}
    {{ _copier_conf.answers_file }} belongs to another template and would be overwritten.
    Use `bookend init`, or start again with `--answers-file .copier-answers.bookend.yml`.
    {%- elif not workspace_name.strip() or workspace_name.splitlines() != [workspace_name] -%}
    Give a name on one line.
    {%- endif %}

preset:
  type: str
  help: Which layout does it use?
  # `bookend init` detects it. Copier alone cannot, so it asks where there is a memory already.
  ask: >-
    {%- if _for_init is undefined and subfolder is undefined -%}
    {%- for files in ['/MEMORY.md', '/memory/*.md', '/sessions/*.md'] if (destination_glob ~ files) | fileglob -%}
    {{ 'true' if loop.first }}
    {%- endfor -%}
    {%- endif -%}
  # `bookend init` offers all of its `_presets`, and the one that it recorded stays valid in an update.
  choices: |
    Bookend (for a new workspace): bookend
    OpenClaw (one that exists, with notes in memory/): openclaw
    MARVIN (one that exists, with notes in sessions/): marvin
    {%- set recorded = [preset] if subfolder is defined and preset is defined else [] %}
    {%- for name in _presets | default(recorded) if name not in ['bookend', 'openclaw', 'marvin'] %}
    {{ name }}: {{ name }}
    {%- endfor %}
  default: bookend

timezone:
  type: str
  help: Which time zone do its days follow? (empty for that of each machine)
  placeholder: Europe/Berlin
  default: ""
  validator: >-
    {% set zones = '/usr/share/zoneinfo/' -%}
    {% if timezone and (not timezone | regex_search('^[A-Z][\\w+-]*(/[\\w+-]+)*\\Z')
       or (zones ~ 'UTC') | fileglob and not (zones ~ timezone) | fileglob) -%}
    Give an IANA name such as Europe/Berlin, or leave it empty.
    {%- endif %}

assistants:
  type: str
  help: Which assistants will work here?
  multiselect: true
  choices:
    Claude Code: claude
    Codex: codex
    Gemini CLI: gemini
    OpenClaw: openclaw
    Cursor: cursor
    Windsurf: windsurf
    GitHub Copilot: copilot
  default: [claude]

auto_memory:
  type: bool
  help: Leave Claude Code's auto memory on? It keeps a second MEMORY.md, outside the repository.
  ask: false
  default: true
  when: "{{ 'claude' in assistants }}"

checkpoint_interval:
  type: str
  help: How often should the assistant save a checkpoint while it works?
  ask: false
  default: 30m
  validator: >-
    {% if not checkpoint_interval | regex_search('^[1-9][0-9]{0,3}[mh]\\Z') -%}
    Give minutes or hours, such as 30m or 2h.
    {%- endif %}

max_age:
  type: str
  help: How far may the state fall behind the work before a commit is refused?
  ask: false
  default: 24h
  validator: >-
    {% if not max_age | regex_search('^[1-9][0-9]{0,3}[hd]\\Z') -%}
    Give hours or days, such as 24h or 3d.
    {%- endif %}

overnight:
  type: bool
  help: Keep a backlog for overnight work?
  ask: false
  default: true

team:
  type: bool
  help: Is it a team's? Then only lasting facts are committed, and each person has their own state and notes.
  ask: false
  default: false

# `bookend init` turns it on where it starts a repository in an empty folder.
commit:
  type: bool
  help: Should the evening wrap commit the memory?
  ask: false
  default: false

# Off for an adopted workspace: its backup job may push with a token that is not allowed to add a workflow.
ci:
  type: bool
  help: Check the memory on GitHub at every push?
  ask: false
  default: "{{ preset == 'bookend' }}"

repo_url:
  type: str
  help: From which git URL can teammates and CI runners install Bookend?
  ask: false
  default: >-
    {{ source | regex_replace('^gh:/?', 'https://github.com/') | regex_replace('^gl:/?', 'https://gitlab.com/')
       | regex_replace('^git[+]', '') }}
  validator: >-
    {% if repo_url | regex_search('https?://[^/]*@|://[^/@]*:[^/]*@') -%}
    This URL would be committed: leave the user name and the password or token out of it.
    {%- elif repo_url and not repo_url | regex_search(
       '^((/|file://|[A-Za-z]:\\\\).*|((https?|ssh|git)://|[\\w.-]+@[\\w.-]+:)[\\w.~:/@%+-]+)\\Z') -%}
    Give an https:// or ssh:// URL, git@host:owner/name, or an absolute path.
    {%- endif %}

# Recorded, and not for the user to set, so that an update renders the old version as it was first rendered.

# The release that the workspace is up to date with. An update leaves it to `bookend init`, which does the rest.
release:
  type: str
  ask: false
  default: "{{ '' if subfolder is defined else '0.3.0' }}"

subfolder:
  type: str
  ask: false
  default: ""

owns_pre_commit_config:
  type: bool
  ask: false
  default: "{{ preset == 'bookend' and not (destination_glob ~ '/.pre-commit-config.yaml') | fileglob }}"

# Where an adopted workspace keeps a file somewhere else; the keys are those of the config's `paths`.
paths:
  type: json
  ask: false
  default: "{}"

# What the protocol calls each file, where `bookend init` finds it elsewhere than `paths` says.
layout:
  type: json
  ask: false
  default: "{}"

# What the files need to know

preset_notes:
  type: str
  when: false
  default: "{{ 'sessions' if preset == 'marvin' else 'memory' }}"

usual_paths:
  type: yaml
  when: false
  default: |
    agents: AGENTS.md
    backlog: state/nightly-backlog.md
    builds: memory/nightly-builds.md
    memory: MEMORY.md
    notes: {{ preset_notes }}
    routines: state/ROUTINES.md
    state: state/current.md

url_is_local:
  type: bool
  when: false
  default: "{{ not repo_url | regex_search('^((https?|ssh|git)://|[^/]+@[^/]+:)') }}"

# `repo_url` and the pin as pip spells them. Never the bare name: on an index it is not ours.
requirement:
  type: str
  when: false
  default: >-
    {%- if repo_url -%}
    git+
    {%- if repo_url.startswith('/') -%}
    file://{{ repo_url | urlencode }}
    {%- else -%}
    {{ repo_url | regex_replace('^([^/]+@[^/:]+):/?', 'ssh://\\1/') }}
    {%- endif -%}
    {{ '@' ~ pin if pin }}
    {%- endif -%}
