"""Reading what an assistant said."""

import json

import pytest

from bookend_lint.night.answer import read_answer


@pytest.mark.parametrize(
    ("said", "is_done"),
    [
        ("Drew it.\nOUTCOME: done\n", True),
        ("Drew it. __Outcome: done__", True),
        ("OUTCOME: not done\nThen I found the data.\nOUTCOME: done", True),
        ("OUTCOME: done\nThe outcome: a chart.", True),
        ("I ran out of data. OUTCOME: not done", False),
        ("I ran out of data, so the outcome: not done.", False),
        ("Half of it is there. **OUTCOME:** partial", False),
        ("OUTCOME: not done, as I cannot say OUTCOME: done", False),
        ("All done.", None),
        ("", None),
    ],
)
def test_the_verdict_is_read_from_text_and_from_json(said, is_done):
    for output in (said, json.dumps({"response": said}), json.dumps([{"is_error": False, "result": said}])):
        assert read_answer(output).is_done is is_done


def test_the_cause_of_a_failure_is_kept():
    result = {"subtype": "error_during_execution", "is_error": True, "errors": ["Credit is too low"]}
    (problem,) = read_answer(json.dumps(result)).problems
    assert "error_during_execution: Credit is too low" in problem


def test_a_warning_that_stopped_nothing_is_not_a_problem():
    result = {"response": "OUTCOME: done", "warnings": ["Agent execution blocked: Save a checkpoint"]}
    assert read_answer(json.dumps(result)).problems == []
