"""A model on loopback that does as a script says, and keeps every request. It speaks each client's API."""

import json
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

_ASKS_FOR_A_SUMMARY = ("create a detailed summary", "CONTEXT CHECKPOINT COMPACTION")


class Turn(NamedTuple):
    """A call of `tool`, or with none a final answer. `tokens` is how full the context is said to be."""

    tool: str = ""
    given: object = None
    tokens: int = 10
    text: str = "Finished."


def anthropic(turn, name):
    usage = {"input_tokens": turn.tokens, "output_tokens": 1}
    message = {"id": f"msg_{name}", "type": "message", "role": "assistant", "model": "mock", "content": []}
    if turn.tool:
        block = {"type": "tool_use", "id": f"toolu_{name}", "name": turn.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(turn.given)}
    else:
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": turn.text}
    yield {"type": "message_start", "message": {**message, "usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {
        "type": "message_delta",
        "delta": {"stop_reason": "tool_use" if turn.tool else "end_turn"},
        "usage": usage,
    }
    yield {"type": "message_stop"}


def openai_responses(turn, name):
    if not turn.tool:
        item = {
            "type": "message",
            "role": "assistant",
            "id": name,
            "content": [{"type": "output_text", "text": turn.text}],
        }
    elif isinstance(turn.given, str):
        item = {"type": "custom_tool_call", "call_id": name, "name": turn.tool, "input": turn.given}
    else:
        item = {
            "type": "function_call",
            "call_id": name,
            "name": turn.tool,
            "arguments": json.dumps(turn.given),
        }
    usage = {"input_tokens": turn.tokens, "output_tokens": 0, "total_tokens": turn.tokens}
    yield {"type": "response.created", "response": {"id": name}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": name, "usage": usage}}


def openai_chat(turn, name):
    function = {"name": turn.tool, "arguments": json.dumps(turn.given)}
    call = {"index": 0, "id": name, "type": "function", "function": function}
    said = {"tool_calls": [call]} if turn.tool else {"content": turn.text}
    for choice in (
        {"delta": {"role": "assistant", **said}},
        {"delta": {}, "finish_reason": "tool_calls" if turn.tool else "stop"},
    ):
        yield {"id": name, "object": "chat.completion.chunk", "choices": [{"index": 0, **choice}]}


def google(turn, name):
    part = {"functionCall": {"name": turn.tool, "args": turn.given}} if turn.tool else {"text": turn.text}
    yield {
        "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}],
        "usageMetadata": {"promptTokenCount": turn.tokens, "totalTokenCount": turn.tokens},
    }


_APIS = {
    "/messages": anthropic,
    "/responses": openai_responses,
    "/completions": openai_chat,
    ":streamGenerateContent": google,
}


class Model(ThreadingHTTPServer):
    """`heard` has the text of each request of the conversation. One for a summary or a title is not."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url, self.script, self.heard = f"http://127.0.0.1:{self.server_port}", [], []
        self.on_request = lambda: None  # called before one of the conversation is answered
        self.tools = set()  # those that the last request offered
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def next_turn(self, request):
        messages = request.get("messages") or request.get("input") or request.get("contents")
        last = "".join(_texts([message for message in messages if message.get("role") == "user"][-1:]))
        has_tools = any(part.get("tools") for part in (request, *messages))
        if not has_tools or any(cue in last for cue in _ASKS_FOR_A_SUMMARY):
            return Turn(text="<summary>Some work was done.</summary>")
        self.tools = {name for part in (request, *messages) for name in _tool_names(part.get("tools"))}
        self.heard.append("\n".join(_texts(request)))
        self.on_request()
        return self.script.pop(0) if self.script else Turn()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        api = next((api for end, api in _APIS.items() if self.path.partition("?")[0].endswith(end)), None)
        if not api:
            return self.send_error(404)
        events = api(self.server.next_turn(json.loads(request)), uuid.uuid4().hex[:20])
        stream = "".join(
            ("event: {type}\n".format(**e) if "type" in e else "") + f"data: {json.dumps(e)}\n\n"
            for e in events
        )
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        return self.wfile.write((stream + "data: [DONE]\n\n" * (api is openai_chat)).encode())

    def log_message(self, *_):
        """The requests that matter are kept in `heard`."""


def _tool_names(tools):
    for tool in tools or []:
        inner = tool.get("functionDeclarations") or tool.get("tools")
        if inner:
            yield from _tool_names(inner)
        else:
            yield tool.get("function", tool).get("name") or tool["type"]


def _texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
