"""OpenClaw's plugin and connect.sh, with stand-ins for the gateway. tests/clients has the real one."""

import json
import os
import shlex
import shutil

import pytest

from tests.support.sandbox import REPOSITORY, TODAY, Sandbox

pytestmark = pytest.mark.slow
PLUGIN = REPOSITORY / "template/.bookend/openclaw"
ALARM = "was overwritten"
# One turn in which a shell command overwrites a note. Prints what the plugin answered.
GATEWAY = """
import { writeFileSync } from "node:fs";
const [plugin, runtime, note] = process.argv.slice(1);
const on = {};
let middleware, runtimes;
(await import(plugin)).default.register({
  on: (name, handler) => (on[name] = handler),
  registerAgentToolResultMiddleware(handler, options) {
    middleware = handler;
    runtimes = options.runtimes;
  },
  runtime: { config: { current: () => ({}) } },
});
const context = { runtime, sessionKey: "agent:main:main", workspaceDir: process.cwd() };
const args = { command: `echo x > ${note}` };
await on.before_tool_call({ toolName: "exec", toolCallId: "1", params: args }, context);
writeFileSync(note, "x");
const afterTool = await middleware({ toolCallId: "1", args, result: { content: [] } }, context);
const ends = [await on.before_agent_finalize({}, context), await on.before_agent_finalize({}, context)];
console.log(JSON.stringify({ runtimes, afterTool, ends }));
"""
# Keeps each job's arguments in the file `jobs`. Like the real one, it lets only the default agent use `main`.
OPENCLAW = """#!/bin/sh
jobs=$(dirname "$0")/jobs
case "$*" in *"--session main "*--agent*) exit 1 ;; esac
case "$1 $2 ${5-}" in
    "cron list --agent") grep -e "\\"--agent\\" \\"$6\\"" "$jobs" || true ;;
    "cron list "*) cat "$jobs" ;;
    "cron add "*) printf '"%s" ' "$@" >>"$jobs" && echo >>"$jobs" ;;
esac
"""


@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
@pytest.mark.parametrize("runtime", ["openclaw", "codex"])
def test_the_alarm_is_repeated_once_where_a_tools_result_may_not_carry_it(ws, runtime):
    done = ws.spawn(
        "node", "--input-type=module", "-e", GATEWAY, (PLUGIN / "index.js").as_uri(), runtime, TODAY
    )
    said = json.loads(done.stdout)
    manifest = json.loads((PLUGIN / "openclaw.plugin.json").read_bytes())
    assert runtime in said["runtimes"]
    assert said["runtimes"] == manifest["contracts"]["agentToolResultMiddleware"]
    assert ALARM in str(said["afterTool"])
    assert [ALARM in str(end) for end in said["ends"]] == [runtime == "codex", False]


def test_each_workspace_gets_its_jobs_once_and_the_schedule_names_the_same_one(ws, tmp_path):
    gateway = Sandbox(tmp_path / "gateway")
    gateway.write("openclaw", OPENCLAW)
    (gateway.root / "openclaw").chmod(0o755)
    ws.ok("init", "--host", "openclaw", "--hook", "none")
    second = Sandbox(tmp_path / "second agent")
    shutil.copytree(ws.root / ".bookend", second.root / ".bookend")

    def connect(workspace, *arguments):
        path = f"{gateway.root}{os.pathsep}{os.environ['PATH']}"
        assert workspace.spawn("sh", ".bookend/openclaw/connect.sh", *arguments, PATH=path).returncode == 0
        return gateway.read("jobs").splitlines()

    gateway.write("jobs", '"bookend-morning"\n"bookend-nightly"\n')  # those of an earlier release
    assert len(connect(ws)) == 2
    assert len(connect(second, "--agent", "second")) == 4

    gateway.write("jobs", "")
    assert len(connect(second, "--agent=second")) == 2
    assert len(connect(ws)) == len(connect(ws)) == 4
    added = shlex.split(connect(ws)[-1])
    scheduled = shlex.split(ws.ok("nightly", "schedule", "openclaw"))
    for flag in ("--name", "--declaration-key", "--tools"):
        assert added[added.index(flag) + 1] == scheduled[scheduled.index(flag) + 1]
