"""Whether a value is a secret, or only says something about one."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from bookend_lint.text.languages import listed
from bookend_lint.text.words import word_set

_SHORTEST_PASSWORD = 6
_SHORTEST_KEY = 16

_VARIABLE = r"\$(?:[{(]|env:|[A-Z][A-Z0-9_]*$|[a-z]+(?:_\w+|(?:[A-Z][a-z]+)*)$)|%\w+%$|%[s(]"
IN_BRACKETS = r"[<{\[(]{1,2}[\w .,:/|'-]{1,60}[>}\])]{1,2}"
_STAND_IN = rf"{IN_BRACKETS}(?:\W*$|\()|.*(?:\.\.\.|…|\*\*\*|(?i:xxxx|redacted|example|placeholder|your[_-]))"
_ARGUMENTS = r"\(\)$|(?<!\d)\($|\([a-z_]+[,)]?$|[(\[]['\"][\w .:/-]*(?:['\"]|$)"
_CALL = rf"[A-Za-z_][\w.]*(?:{_ARGUMENTS})|[a-z]\w*\.[A-Za-z_.]{{3,}}\(|(?i:n?varchar|char|bcrypt)\("
_CODE = rf"{_CALL}|.*\benv(?:iron)?[.\[]|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$"
_ADDRESS = r"[a-z][\w+]*://|www\.|[\w.+-]+@(?:[a-z0-9-]+\.)+[a-z]{2,}$|arn:aws"
_HOST = r"(?:[a-z0-9-]+\.)+(?:com|org|net|io|dev|de|local|lan|internal|test)(?:[/:]|$)"
_PATH_START = r"~/|\.\.?/|[A-Za-z]:\\|/[\w.-]+/[a-z.]"
_FILE = r".*\.(?:json|env|txt|md|ya?ml|toml|pem|key|pub|sh|py|js|ts|conf|cfg|ini|kdbx|gpg|csv|pdf|xlsx?)$"
_MANAGER = r"(?i:.*1password|(?:bitwarden|vaultwarden|keepass\w{0,2}|lastpass|keychain|vault)\b)"
_NUMERIC_DATE = r"(?:[a-z]+-)?\d{4}-\d\d(?:-\d\d|$)|\d{1,4}(?:[./:-]\d{1,4})+(?:[ap]m)?$"
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_WORDED_DATE = rf"\d\d?[-.]?{_MONTH}[-.]?\d+$|\d\d?[-.]{_MONTH}$|{_MONTH}-\d\d?-\d{{4}}$"
_DATE_OR_TIME = rf"{_NUMERIC_DATE}|{_WORDED_DATE}|Q[1-4][-/]?\d+$|\d{{4}}-?Q[1-4]$"
_TICKET = r"[A-Z][A-Z0-9]{1,9}(?:-\d+)+$|#\d+$|(?i:pr|mr|gh|issue|ticket|jira|inc|req|chg|ritm)[#-]?\d+$"
_VERSION = r"v?\d+(?:\.\d+)+(?:-\w+)?$"
_ALGORITHM = r"(?i:(?:sha|md|aes|rsa|ed|hs|rs|base|argon|oauth|pbkdf|wpa|utf|fido)-?\d+\w{0,2}(?:-\w{2,6})*$)"
_UNIT = r"-[^\W\d]+(?:-[a-z]+)?|chars?|characters|digits|bits?|bytes|days?|months?"
_MEASURE = rf"(?:[>=~]{{1,2}}|min-|max-)?\d+(?:\+|st|nd|rd|th)?(?:{_UNIT})$"
_PLACE = f"{_VARIABLE}|{_CODE}|{_ADDRESS}|{_HOST}|{_PATH_START}|{_FILE}|{_MANAGER}"
_DETAIL = f"{_DATE_OR_TIME}|{_TICKET}|{_VERSION}|{_ALGORITHM}|{_MEASURE}"
_NOT_A_SECRET = f"{_STAND_IN}|{_PLACE}|{_DETAIL}"

# A phrase that starts or ends with one of these describes a password or names it: "same-as-in-prod".
_OPENERS = word_set("""
    same not no never still already now see ask in on at from with via per as to up out only too also
    set sent kept known stored saved shared managed provided generated rotated changed reset expired
    unchanged auto must needs should will is was has different similar identical valid 2fa mfa otp sso
""")
_CLOSERS = word_set("""
    encoded hashed salted generated managed based backed secured enabled disabled
    required optional expired rotated stored changed sensitive compliant only free less long policy reset
    password passwords passwd pass pwd passphrase secret secrets credentials token key file env vault
    compatible
""").union(listed("not_a_password"))
_ORDINARY_VALUES = word_set("""
    true false none null empty blank string hidden masked unknown invalid incorrect correct missing
    default changeme admin root guest test postgres
""")
_FUNCTION_WORDS = word_set("a an the and or but of for by it its be been are my our your his her")
# To say where something is kept takes one of these, or a preposition among the openers.
_PLACE_WORDS = word_set("""
    above across among away behind below beneath beside between down here home inside into near next
    offline offsite online outside over there under underneath within
    downstairs upstairs anywhere elsewhere nowhere somewhere where wherever
""")
_SENTENCE_WORDS = _FUNCTION_WORDS | _OPENERS | _CLOSERS
# A wallet's words have three to eight letters, and none is a function word. They may be numbered.
_SEED_WORD = rf"(?:\d\d?[.)] ?)?(?!(?:{'|'.join(sorted(_FUNCTION_WORDS))})\b)[a-z]{{3,8}}\b"
SEED_PHRASE = rf"(?i){_SEED_WORD}(?P<comma>,?) {_SEED_WORD}(?:(?P=comma) {_SEED_WORD}){{10,31}}"

_WORD_WITH_NUMBER = r"(?:[A-Z]?[a-z]{1,15}|[A-Z]{1,12}|)\d{0,8}|\w{1,3}"
_CASE_PIECE = r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+"
_HEX_KEY = r"[0-9a-fA-F]{20,}"
_IDENTIFIER = r"0x[0-9a-fA-F]+|[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"

PASSWORD = "a password"
KEY = "a key or token"


class Credential(NamedTuple):
    """Where a credential is in a text. It is `certain` if it has a vendor's shape, and otherwise a guess."""

    start: int
    end: int
    kind: str
    certain: bool = False


class Shape(NamedTuple):
    """Every match of `pattern` holds one of the `marks`. It counts if its group `value` `is_secret`."""

    marks: Iterable[str]
    pattern: str
    is_secret: Callable[[str], bool]
    kind: str = PASSWORD
    certain: bool = False


def find_shapes(shapes: Iterable[Shape], text: str, marked: str) -> Iterator[Credential]:
    """The credentials in a text, in no order. A shape is tried only if one of its marks is in `marked`."""
    for marks, pattern, is_secret, kind, certain in shapes:
        for mark in marks:
            if mark in marked:
                secrets = (match for match in re.finditer(pattern, text) if is_secret(match["value"]))
                yield from (Credential(*match.span("value"), kind, certain) for match in secrets)
                break


def is_password(value: str, *, explicit: bool = False) -> bool:
    """Whether a value is a password, and not the next word of "the password is stored elsewhere".

    An `explicit` one is in quotes, a URL or an assignment, where even a plain word is taken for one.
    """
    if len(value) < _SHORTEST_PASSWORD or _is_something_else(value):
        return False
    if explicit:
        return value.lower() not in _ORDINARY_VALUES and not re.fullmatch(r"[a-z_]+(?:\.[a-z_]+)+", value)
    if re.fullmatch(r"[a-z]+[!?]+", value):
        return False  # "the password is wrong!!"
    has_digit_or_symbol = re.search(r"\d|[!@#$%^&*+=?;~].", value)
    has_inner_capitals = len(re.findall("[a-z][A-Z]", value)) >= 2
    is_joined_words = re.match(r"(?:[a-zA-Z]+-){3}|(?:[A-Z][a-z]+[-.]){2}[A-Z]", value)
    return bool(has_digit_or_symbol or has_inner_capitals or is_joined_words)


def is_strong_password(value: str) -> bool:
    """Whether a value is a password even with no colon before it: it has both cases and a digit."""
    if len(value) < 8 or (re.search("[-./:]", value) and is_made_of_words(value)):
        return False  # a name, such as "Pump-House2"
    return all(re.search(kind, value) for kind in (r"\d", "[a-z]", "[A-Z]")) and is_password(value)


def is_passphrase(words: str, *, explicit: bool = False) -> bool:
    """Whether several words are a passphrase, and not a sentence about one.

    An `explicit` one is called a phrase and is in quotes, so it may well be a sentence.
    """
    parts = words.lower().split()
    if len(parts) < 2 or parts[0] in _OPENERS or re.match(_NOT_A_SECRET, words):
        return False
    return explicit or is_password(words) or (len(parts) >= 3 and _SENTENCE_WORDS.isdisjoint(parts))


def names_a_place(words: str) -> bool:
    return not _PLACE_WORDS.isdisjoint(words.split())


def is_key(value: str, *, explicit: bool = False) -> bool:
    """Whether a value is a key or token. A UUID or 0x number is one only after an `explicit` label."""
    if len(value) < _SHORTEST_KEY or len(set(value)) <= 5:
        return False
    if re.fullmatch(_IDENTIFIER, value):
        return explicit
    longest_run = max(re.split(r"[^A-Za-z0-9]", value), key=len)
    return _looks_random(longest_run) and not _is_something_else(value)


def is_made_of_words(value: str) -> bool:
    """Whether it is only words and numbers between punctuation, as a path or the slug of a URL is."""
    return all(re.fullmatch(_WORD_WITH_NUMBER, part) for part in re.split(r"[-_./\\:]", value))


def _is_something_else(value: str) -> bool:
    is_a_path = re.search(r"[/\\]", value) and is_made_of_words(value)
    return bool(is_a_path or re.match(_NOT_A_SECRET, value)) or _describes_a_password(value)


def _describes_a_password(value: str) -> bool:
    if not re.fullmatch(r"[\w.-]+", value):
        return False
    parts = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})|[-_.]", " ", value).lower().split()
    if not parts:
        return True
    return parts[-1] in _CLOSERS or (parts[0] in _OPENERS and is_made_of_words(value))


def _looks_random(run: str) -> bool:
    """Whether letters and digits are random, unlike those of a name such as `colorPrimary500`."""
    if len(run) < 10 or run.isdigit():
        return False
    if re.fullmatch(_HEX_KEY, run) or re.search("(?i)[b-df-hj-np-tv-xz]{7}", run):
        return True
    pieces = re.findall(_CASE_PIECE, run)
    numbers = sum(piece.isdigit() for piece in pieces)
    return numbers >= 3 or len(run) / len(pieces) < 3
