"""Reading what an assistant said."""

import json

import pytest

from bookend_lint.night.answer import Verdict, read_answer


@pytest.mark.parametrize(
    ("said", "verdict"),
    [
        ("Drew it.\nOUTCOME: done\n", Verdict.DONE),
        ("Drew it. __Outcome: done__", Verdict.DONE),
        ("OUTCOME: not done\nThen I found the data.\nOUTCOME: done", Verdict.DONE),
        ("OUTCOME: done\nThe outcome: a chart.", Verdict.DONE),
        ("I ran out of data. OUTCOME: not done", Verdict.NOT_DONE),
        ("I ran out of data, so the outcome: not done.", Verdict.NOT_DONE),
        ("Half of it is there. **OUTCOME:** partial", Verdict.NOT_DONE),
        ("OUTCOME: not done, as I cannot say OUTCOME: done", Verdict.NOT_DONE),
        ("All done.", Verdict.MISSING),
        ("", Verdict.MISSING),
    ],
)
def test_the_verdict_is_read_from_text_and_from_json(said, verdict):
    for output in (said, json.dumps({"response": said}), json.dumps([{"is_error": False, "result": said}])):
        assert read_answer(output).verdict is verdict


def test_the_cause_of_a_failure_is_kept():
    result = {"subtype": "error_during_execution", "is_error": True, "errors": ["Credit is too low"]}
    (problem,) = read_answer(json.dumps(result)).problems
    assert "error_during_execution: Credit is too low" in problem


def test_a_warning_that_stopped_nothing_is_not_a_problem():
    result = {"response": "OUTCOME: done", "warnings": ["Agent execution blocked: Save a checkpoint"]}
    assert read_answer(json.dumps(result)).problems == []
