"""Credentials that have a shape which only their vendor gives out. A match is an error, so each is tight."""

import re
from collections.abc import Iterator

from bookend_lint.text.credentials.values import Credential, Shape, find_shapes, is_made_of_words

# A credential starts a word, or follows an escape such as "%3D" or "\n".
_START = r"(?:(?<![A-Za-z0-9])|(?<=%[0-9A-F]{2})|(?<=\\n))"
_SAMPLE = r"(?i)example|xxxxxx|0{12}"


def _is_real(value: str) -> bool:
    """Whether it is more than an imitation of a credential, such as a manual has."""
    return not re.search(_SAMPLE, value) and len(set(value[-16:])) > 3 and not is_made_of_words(value)


def _shape(kind: str, marks: list[str], pattern: str) -> Shape:
    return Shape(marks, f"(?a){_START}(?P<value>{pattern})", _is_real, kind, certain=True)


def _prefixed(kind: str, prefixes: str, body: str) -> Shape:
    marks = prefixes.split()
    return _shape(kind, marks, f"(?:{'|'.join(marks).replace('.', '[.]')}){body}")


_ALNUM, _HEX, _BASE64, _URL_SAFE = "[A-Za-z0-9]", "[0-9a-fA-F]", "[A-Za-z0-9+/]", r"[\w-]"
_END = f"(?!{_ALNUM})"
_SERVICE = "a service token"
# After "sk-" come up to three words such as "ant-api03-", then a plain key or one with dashes in it.
_SK_WORDS = r"(?:[a-z]{1,8}\d{0,2}-){0,3}"
_SK_WITH_DASHES = rf"(?={_URL_SAFE}{{0,40}}[A-Z])(?={_URL_SAFE}{{0,80}}{_ALNUM}{{12}}){_URL_SAFE}{{40}}"

_SHAPES = (
    _prefixed("a GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_", _ALNUM + "{36,}"),
    _prefixed("a GitHub token", "github_pat_", r"\w{50,}"),
    _prefixed(
        "a GitLab token",
        "glpat- gldt- glrt- glptt- glft- glcbt- gloas- glsoat- glagent-",
        _URL_SAFE + r"{20,}(?:\.\w\w\.?\w{7,9}\b)?",
    ),
    _prefixed("an API key", "sk-", f"{_SK_WORDS}(?:{_ALNUM}{{32}}|{_SK_WITH_DASHES}){_URL_SAFE}*"),
    _prefixed("a Stripe key", "sk_live_ rk_live_ whsec_", _ALNUM + "{20,}"),
    _prefixed("an AWS access key", "AKIA ASIA", "[A-Z0-9]{16}" + _END),
    _prefixed("an AWS access key", "ABSK", _BASE64 + "{100,}=*"),
    _prefixed("a Google credential", "AIza", _URL_SAFE + "{35}"),
    _prefixed("a Google credential", "GOCSPX-", _URL_SAFE + "{24,}"),
    _prefixed("a Google credential", "ya29.", r"[\w.-]{40,}"),
    _shape("an Azure secret", ["Q~"], r"[\w~.]{3}\dQ~[\w~.-]{31,34}" + _END),
    _shape("an Azure secret", ["AccountKey="], f"(?<=AccountKey=){_BASE64}{{86}}=="),
    _prefixed("a Slack token", "xoxa- xoxb- xoxe- xoxp- xoxr- xoxs- xoxc- xapp-", "[A-Za-z0-9-]{20,}"),
    _shape("a Telegram bot token", [":AA"], r"(?:bot)?\d{8,10}:AA[\w-]{32,}"),
    _prefixed("a SendGrid key", "SG.", r"[\w-]{22}\.[\w-]{43}"),
    _prefixed("a JSON web token", "eyJ", r"[\w-]{10,500}\.eyJ[\w-]{10,}\.[\w-]{20,}"),
    _prefixed("a chat webhook", "hooks.slack.com/", r"(?:services|workflows|triggers)/(?:\w+/){2,3}\w{20,}"),
    _prefixed("a chat webhook", "discord.com/ discordapp.com/", r"api/webhooks/\d+/[\w-]{40,}"),
    _prefixed("a chat webhook", "webhook.office.com/", r"webhookb2/[\w@-]{73}/IncomingWebhook/[\w/-]{60,}"),
    _prefixed("a private key", "AGE-SECRET-KEY-1", "[A-Z0-9]{58}"),
    _prefixed("a 1Password key", "A3-", "[A-Z0-9]{6}-[A-Z0-9]{6}-?[A-Z0-9]{5}(?:-[A-Z0-9]{5}){3}" + _END),
    _prefixed("a 1Password key", "ops_eyJ", r"[\w+/-]{200,}=*"),
    _prefixed("a Vault token", "hvs. hvb.", _URL_SAFE + "{24,}"),
    _prefixed("a Docker token", "dckr_pat_ dckr_oat_", _URL_SAFE + "{27,}"),
    _prefixed("a Tailscale key", "tskey-", f"[a-z]{{3,8}}-{_ALNUM}{{8,20}}-{_ALNUM}{{20,}}"),
    _prefixed("a Twilio key", "SK", _HEX + "{32}" + _END),
    _prefixed("a Databricks token", "dapi", _HEX + "{32}" + _END),
    _prefixed("an Alibaba access key", "LTAI", _ALNUM + "{20}" + _END),
    _prefixed("an Atlassian token", "ATATT3", r"[\w=-]{100,}"),
    _prefixed("an Airtable token", "pat", rf"{_ALNUM}{{14}}\.{_HEX}{{64}}"),
    _shape("a Terraform token", [".atlasv1."], _ALNUM + r"{14}\.atlasv1\.[\w=-]{60,}"),
    _prefixed("a Meta access token", "EAAM EAAC", _ALNUM + "{100,}"),
    _prefixed(
        _SERVICE,
        "npm_ hf_ api_org_ gsk_ r8_ ntn_ sbp_ lin_api_ dop_v1_ doo_v1_ dor_v1_ shpat_ shpca_ shppa_ shpss_ "
        "xai- pplx- tvly- tvly-dev- pnu_ pul- rdme_ rubygems_ sntryu_ shippo_live_ CLOJARS_ p8e- AKCp "
        "dp.pt. dp.sa. dp.ct.",
        _ALNUM + "{30,}",
    ),
    _prefixed(
        _SERVICE,
        "glsa_ pscale_tkn_ pscale_pw_ pscale_oauth_ PMAK- xkeysib- HRKU- fo1_ duffel_live_ sb_secret_",
        _URL_SAFE + "{30,}",
    ),
    _prefixed(_SERVICE, "sq0atp- sq0csp-", _URL_SAFE + "{22,}"),
    _prefixed(_SERVICE, "pypi-AgE", _URL_SAFE + "{50,}"),
    _prefixed(_SERVICE, "sha256~", _URL_SAFE + "{43}" + _END),
    _prefixed(_SERVICE, "dt0c01.", rf"{_ALNUM}{{24}}\.{_ALNUM}{{64}}"),
    _prefixed(_SERVICE, "glc_ sntrys_ fm2_ eyJrIjoi", _BASE64 + r"{60,}[\w+/=]*"),
)
_SHORTEST = 20  # characters without a space, in any of the shapes above
_SIGNS_AS_X = bytes(ord("x") if byte > ord(" ") else byte for byte in range(256))

_KEY_LINES = r"(?:(?:\s|\\n){1,40}[A-Za-z0-9+/=]{16,})+"
_KEY_HEADERS = r"(?:(?:\s|\\n){1,40}(?:Proc-Type|DEK-Info|Version|Comment): [^\r\n\\]{1,100}){0,4}"
_KEY_FOOTER = r"(?:[\sA-Za-z0-9+/=\\]{0,80}-----END [A-Z ]{0,40}-----)?"
_PRIVATE_KEY = _shape(
    "a private key",
    ["PRIVATE KEY"],
    f"-----BEGIN [A-Z ]{{0,20}}PRIVATE KEY(?: BLOCK)?-----{_KEY_HEADERS}{_KEY_LINES}{_KEY_FOOTER}",
)


def find_vendor_shapes(text: str) -> Iterator[Credential]:
    """The credentials in a text that have a vendor's shape, in no order."""
    yield from find_shapes([_PRIVATE_KEY], text, text)
    if b"x" * _SHORTEST in text.encode(errors="replace").translate(_SIGNS_AS_X):  # quicker than splitting
        long_words = " ".join([word for word in text.split() if len(word) >= _SHORTEST])
        yield from find_shapes(_SHAPES, text, long_words)
