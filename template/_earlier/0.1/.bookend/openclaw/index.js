// Relays OpenClaw's events to `bookend hook openclaw`, which makes every decision.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

const TOOLS = ["write", "edit", "apply_patch", "exec"];
const PAUSE_MS = 60 * 60 * 1000; // after so long a silence, a session is briefed anew
const SESSIONS_KEPT = 200;
const NOT_INSTALLED =
  "Bookend is not installed on this machine, so there is no briefing and nothing guards the notes. " +
  "Tell the user, and follow the Bookend Protocol in AGENTS.md by hand.";

// A service has a short PATH. These are where the launcher and pipx leave `bookend`.
const PATH = [
  process.env.PATH,
  join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "bookend"),
  join(homedir(), ".local/bin"),
].join(delimiter);

/** What Bookend has to say. It never throws, since OpenClaw would take that for a refusal. */
function ask(name, payload) {
  return new Promise((answer) => {
    const options = { cwd: payload.cwd, env: { ...process.env, PATH }, timeout: 12_000 };
    const child = execFile("bookend", ["hook", "openclaw", name], options, (error, said) => {
      try {
        answer(JSON.parse(said).text);
      } catch {
        answer(error?.code === "ENOENT" && name === "session_start" ? NOT_INSTALLED : "");
      }
    });
    child.stdin.on("error", () => {}).end(JSON.stringify(payload));
  });
}

export default {
  id: "bookend",
  register(api) {
    const briefings = new Map();
    const groupsInMain = () => JSON.stringify(api.runtime.config.current()).includes('"groupScope":"main"');

    /** A plugin hears every agent of the gateway. Each has its own workspace, with Bookend or without. */
    async function relay(name, context, details) {
      const { agentId, sessionId, sessionKey, runId, trigger, workspaceDir } = context;
      const agent = agentId ?? sessionKey?.split(":")[1];
      const cwd = workspaceDir ?? (agent && api.runtime.agent.resolveAgentWorkspaceDir(api.config, agent));
      if (!cwd || !existsSync(join(cwd, ".bookend/config.yml"))) return "";
      return ask(name, { cwd, sessionId, sessionKey, runId, trigger, groupsInMain: groupsInMain(), ...details });
    }

    /** It goes in the system prompt, where it outlasts compaction, and stays the same to keep that cached. */
    async function briefing(context) {
      const key = [context.sessionKey, context.sessionId, context.trigger, groupsInMain()].join();
      const known = briefings.get(key);
      const isFresh = known?.text && Date.now() - known.usedAt < PAUSE_MS;
      const text = isFresh ? known.text : await relay("session_start", context);
      briefings.delete(key);
      briefings.set(key, { text, usedAt: Date.now() });
      if (briefings.size > SESSIONS_KEPT) briefings.delete(briefings.keys().next().value);
      return text;
    }

    api.on("before_prompt_build", async (_, context) => {
      const appendSystemContext = await briefing(context);
      return { appendSystemContext, prependContext: await relay("before_prompt_build", context) };
    });

    api.on("after_compaction", () => briefings.clear());

    api.on("before_tool_call", async ({ toolName, toolCallId, params }, context) => {
      if (!TOOLS.includes(toolName)) return;
      const blockReason = await relay("before_tool_call", context, { toolCallId, params });
      if (blockReason) return { block: true, blockReason };
    });

    // The `after_tool_call` event can only watch; middleware can add to what the model reads.
    api.registerAgentToolResultMiddleware(
      async ({ toolCallId, args, result }, context) => {
        const text = await relay("after_tool_call", context, { toolCallId, params: args });
        if (text) return { result: { ...result, content: [...result.content, { type: "text", text }] } };
      },
      { runtimes: ["openclaw"], matcher: TOOLS },
    );

    api.on("before_agent_finalize", async (_, context) => {
      const reason = await relay("before_agent_finalize", context);
      if (reason) return { action: "revise", reason };
    });
  },
};
