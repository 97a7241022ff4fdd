"""Credentials in text: found by a vendor's shape or by their label, and masked."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from bookend_lint.text.words import fold, occurrences, word_set

MASK = "[redacted]"

# What it is, lower-case strings of which every match holds one, and its shape.
_VENDORS: tuple[tuple[str, Collection[str], str], ...] = (
    (
        "a GitHub token",
        ("ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"),
        r"gh[pousr]_[A-Za-z0-9]{36,}|github_pat_\w{50,}",
    ),
    ("a GitLab token", ("glpat-",), r"glpat-[\w-]{20,}"),
    (
        "an API key",
        ("sk-",),
        r"sk-(?:[a-z]{2,8}\d{0,2}-){0,3}(?:[A-Za-z0-9]{32}|(?=[\w-]{0,40}[A-Z])[\w-]{40})[\w-]*",
    ),
    ("a Stripe key", ("k_live_", "whsec_"), r"(?:[sr]k_live|whsec)_[A-Za-z0-9]{20,}"),
    ("an AWS access key", ("akia", "asia"), r"A[KS]IA[A-Z0-9]{16}(?![A-Za-z0-9])"),
    (
        "a Google credential",
        ("aiza", "gocspx-", "ya29."),
        r"AIza[\w-]{35}|GOCSPX-[\w-]{24,}|ya29\.[\w.-]{40,}",
    ),
    ("a Slack token", ("xox", "xapp-"), r"(?:xox[abeprs]|xapp)-[A-Za-z0-9-]{20,}"),
    ("a Telegram bot token", (":aa",), r"(?:bot)?\d{8,10}:AA[\w-]{32,}"),
    (
        "a service token",
        word_set("npm_ hf_ gsk_ r8_ ntn_ sbp_ _api_ _v1_ shpat_ xai- pplx- tvly- pypi-"),
        r"(?:(?:npm|hf|gsk|r8|ntn|sbp|lin_api|dop_v1|shpat)_|(?:xai|pplx|tvly)-)[A-Za-z0-9]{30,}|pypi-AgE[\w-]{50,}",
    ),
    ("a SendGrid key", ("sg.",), r"SG\.[\w-]{22}\.[\w-]{43}"),
    ("a JSON web token", ("eyj",), r"eyJ[\w-]{10,500}\.eyJ[\w-]{10,}\.[\w-]{20,}"),
    (
        "a chat webhook",
        ("hooks",),
        r"hooks\.slack\.com/services/\w+/\w+/\w{20,}|discord(?:app)?\.com/api/webhooks/\d+/[\w-]{40,}",
    ),
    (
        "a private key",
        ("private key",),
        r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:\s|\\n){1,40}[A-Za-z0-9+/=]{16,})+"
        r"(?:[\sA-Za-z0-9+/=\\]{0,80}-----END [A-Z ]{0,40}-----)?",
    ),
)
_PASSWORD, _KEY = "a password", "a key or token"
_PASSWORDS = (
    *("password", "passwd", "pwd", "passphrase", "passwort", "kennwort", "mot de passe", "contraseña"),
    *("пароль", "密码", "密碼", "パスワード"),
)
_KEYS = (
    *("api key", "api_key", "api-key", "apikey", "access key", "access_key", "private key", "private_key"),
    *("secret", "token", "токен", "密钥"),
)
_AFTER_LABEL = (
    r"(?i)(?:[ _-]?key)?(?: (?:for|of|für|pour|de|для) [\w. -]{1,30}?)?[*_`\"']{0,3}"
    r"(?:(?<=--password) | ?[:=：|](?:[*_]{0,2}\r?\n)? ?"
    r"| (?=(?-i:(?=\S{0,40}\d)(?=\S{0,40}[a-z])(?=\S{0,40}[A-Z]))[\w!#$%&*+@]{8,40}(?:\s|$))"
    r"| (?:is|was|ist|est|es|is now|set to|changed to):? | ?[是为は][:：]? ?)"
    r"[*_ ]{0,4}[`\"'“]?(?P<value>[!#-&(-_a-~]{6,500})"
)
_IN_URL = r"://[^\s:/@]{1,64}:(?P<value>[^\s/@]{4,200})@"
_BEARER = r"(?i)bearer (?P<value>[\w.~+/=-]{20,})"
# Where a credential is kept, a stand-in for one, or a public identifier.
_NO_SECRET = (
    r"(?i)^(?:[$<{\[(%~/]|\.\.?/|\w+://|0x[0-9a-f]+$|[0-9a-f]{40}$|[0-9a-f]{64}$|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-"
    r"|\d{4}-\d\d-\d\d|\d+-[a-z]+$|[\w.+-]+@[a-z-]+\.[a-z.]+$|(?:sha|md|aes|base|argon|oauth|pbkdf)-?\d+\w{0,2}$)"
    r"|\.\.\.|\*\*\*|xxxx|redacted|example|your[_-]|1password|^(?:bitwarden|keepass|lastpass|keychain|vault)\b"
    r"|\.(?:json|env|txt|md|ya?ml|toml|pem|key|sh|py|js)$"
    r"|\w\(|env\.|(?-i:^[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$)"
)


class Credential(NamedTuple):
    """Where a credential stands in a text. It is `certain` if it has a vendor's shape."""

    start: int
    end: int
    kind: str
    certain: bool


def find_credentials(text: str) -> list[Credential]:
    """Every credential, from the left."""
    folded = fold(text)
    found: list[Credential] = []
    for credential in sorted([*_shaped(text, folded), *_labelled(text, folded)], key=_leftmost_and_surest):
        if found and credential.start < found[-1].end:
            surer = max(found[-1], credential, key=lambda overlapping: overlapping.certain)
            found[-1] = surer._replace(start=found[-1].start, end=max(found[-1].end, credential.end))
        else:
            found.append(credential)
    return found


def mask(text: str) -> str:
    """The text without its credentials. It keeps its number of lines."""
    parts, position = [], 0
    for found in find_credentials(text):
        parts += [text[position : found.start], re.sub(r"[^\r\n]+", MASK, text[found.start : found.end])]
        position = found.end
    return "".join(parts) + text[position:]


def _leftmost_and_surest(credential: Credential) -> tuple[int, bool]:
    return credential.start, not credential.certain


def _shaped(text: str, folded: str) -> Iterator[Credential]:
    for kind, marks, shape in _VENDORS:
        if any(map(folded.__contains__, marks)):
            for match in re.finditer(
                rf"(?:(?<![A-Za-z0-9])|(?<=%[0-9A-F]{{2}})|(?<=\\n))(?:{shape})", text, re.ASCII
            ):
                if not re.search("(?i)example|xxxxxx|0{12}", match[0]) and len(set(match[0][-16:])) > 3:
                    yield Credential(*match.span(), kind, certain=True)


def _labelled(text: str, folded: str) -> Iterator[Credential]:
    for kind, match in _labelled_values(text, folded):
        value = match["value"].rstrip(".,;:)]}*_|\\")
        plausible = _could_be_password(value) if kind == _PASSWORD else _could_be_key(value)
        if plausible and not re.search(_NO_SECRET, value):
            yield Credential(match.start("value"), match.start("value") + len(value), kind, certain=False)


def _labelled_values(text: str, folded: str) -> Iterator[tuple[str, re.Match[str]]]:
    for kind, labels in ((_PASSWORD, _PASSWORDS), (_KEY, _KEYS)):
        for end in occurrences(labels, folded):
            if match := re.compile(_AFTER_LABEL).match(text, end):
                yield kind, match
    if "@" in text and "://" in text:
        yield from ((_PASSWORD, match) for match in re.finditer(_IN_URL, text))
    if "bearer " in folded:
        yield from ((_KEY, match) for match in re.finditer(_BEARER, text))


def _could_be_password(value: str) -> bool:
    """Tells a password from the next word of a sentence, as in "the password is stored elsewhere"."""
    unlike_a_word = r"\d|[!@#$%^&*+=?].|(?:[a-z][A-Z].*){2}|^(?:[a-zA-Z]+-){3}"
    return len(value) >= 6 and bool(re.search(unlike_a_word, value))


def _could_be_key(value: str) -> bool:
    run = max(re.split(r"[^A-Za-z0-9]", value), key=len)
    mixed = not run.isdigit() and (not run.isalpha() or len(re.findall("[a-z][A-Z]", run)) >= 4)
    return len(value) >= 16 and len(run) >= 10 and mixed
