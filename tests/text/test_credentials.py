import pytest

from bookend_lint.text.credentials import MASK, find_credentials, mask
from bookend_lint.text.wording import excerpt, printable
from tests.support.sandbox import credential

PASSWORD = credential("", 9) + "7"


@pytest.mark.parametrize(
    "value",
    [
        *(
            credential(prefix, 40)
            for prefix in ("ghp_", "glpat-", "sk-", "sk_live_", "xoxb-", "hf_", "123456789:AA")
        ),
        credential("sk-ant-api03-", 90),
        credential("github_pat_", 82),
        credential("AIza", 35),
        credential("AKIA", 16).upper(),
        ".".join([credential("eyJ", 20), credential("eyJ", 30), credential("", 43)]),
        credential("hooks.slack.com/services/T1/B2/", 24),
    ],
    ids=lambda value: value[:4],
)
def test_a_vendors_shape_is_certain(value):
    text = f"İ 密钥是`{value}`, it said"
    assert [found.certain for found in find_credentials(text)] == [True]
    assert mask(text) == f"İ 密钥是`{MASK}`, it said"


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"the wifi password is {PASSWORD}.",
            f"**Password:** `{PASSWORD}`",
            f"DB_PASSWORD={PASSWORD}",
            f"密码：{PASSWORD}",
        ),
        *(
            f"the password for staging is {PASSWORD}",
            f"postgres://pump:{PASSWORD}@db/readings",
            f'"api_key": "{PASSWORD * 2}"',
        ),
        *(f"| password | {PASSWORD} |", f"login --password {PASSWORD}", f"Password:\n{PASSWORD}"),
        f"user pump / password aB{PASSWORD}",
    ],
    ids=range(11),
)
def test_a_labelled_value_is_likely(text):
    assert [found.certain for found in find_credentials(text)] == [False]
    assert PASSWORD not in mask(text)
    assert not find_credentials(mask(text))


@pytest.mark.parametrize(
    "text",
    [
        *(
            "the password is expired",
            "password: in 1Password",
            "password: $DB_PASSWORD",
            "password: Bitwarden/Work/db01",
        ),
        *(
            "token: ~/.config/pump2/credentials",
            "tokens: 1500000",
            "api key: PUMP_HOUSE_API_KEY_2",
            "the password is 12-character",
        ),
        *("token: " + "ab12" * 10, "secret: 123e4567-e89b-42d3-a456-426614174000", "ghp_" + "x" * 36),
        "risk-assessment-for-the-greenhouse-irrigation-project-2031",
    ],
    ids=range(12),
)
def test_what_is_no_credential(text):
    assert find_credentials(text) == []


def test_a_private_key_is_masked_whole_and_keeps_its_lines():
    frame = "-----{} RSA " + "PRIVATE KEY-----"
    text = "\r\n".join(
        [
            "before",
            frame.format("BEGIN"),
            credential("", 64),
            credential("", 20),
            frame.format("END"),
            "after",
        ]
    )
    assert mask(text).split("\r\n") == ["before", *[MASK] * 4, "after"]


def test_an_excerpt_never_holds_part_of_a_credential():
    assert "ghp_" not in excerpt(f"{'a' * 40} {credential()}")


def test_control_characters_are_shown_and_not_obeyed():
    assert printable("a\x1b[2J\u202eb\n") == "a\\x1b[2J\\u202eb\\n"
