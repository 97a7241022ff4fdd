"""Values that follow a label such as "password" or "API key"."""

import re
from collections.abc import Iterator

from bookend_lint.text.credentials.values import (
    KEY,
    PASSWORD,
    Credential,
    is_key,
    is_passphrase,
    is_password,
    is_strong_password,
)
from bookend_lint.text.languages import any_of, listed
from bookend_lint.text.words import occurrences, word_set

# Each ends a label, and may be the end of a longer name such as DB_PASSWORD.
_PHRASE_LABELS = ("passphrase", "pass phrase", "seed phrase", "recovery phrase")
_PASSWORD_LABELS = (*listed("password_labels"), *_PHRASE_LABELS)
_SHORT_PASSWORD_LABELS = ("pass", "pw")
_KEY_LABELS = listed("key_labels")

# The word before a key's label says that the value is surely secret, or that it is not.
_SECRET_QUALIFIERS = word_set("""
    api access secret private account master encryption signing license licence auth app admin client
    service subscription webhook recovery refresh bot bearer
""")
_PUBLIC_QUALIFIERS = word_set("""
    public pub publishable site host ssh gpg pgp cache primary foreign idempotency partition sort row
    object routing dedup dedupe lookup hash issue project page next cursor sync design
""")
_LAST_WORD = r"(?P<word>[A-Z]?[a-z]+|[A-Z]+)[ _-]?$"

# From a label to its value: "password (admin): ", "password for staging is ", "password = ".
_VARIANT = r"(?:_?\d\d?|_(?:prod|production|staging|dev|test|live|old|new|base))?"  # API_KEY_PROD
_WHOSE = rf"(?: {any_of('for')}(?: [\w.@'-]{{0,29}}\w){{1,4}}?| ?\([^()\n]{{1,30}}\))?"
_CLOSING_MARKUP = r"[*_`\"'\]\\]{0,3}"
_PADDING = r"[ \t\xa0]{0,24}"  # as in a table whose columns line up
_SIGN = rf"{_PADDING}(?:=>|->|→|:=|[:=：|>]|(?<= )[-–—](?= ))(?:[*_]{{0,2}}\r?\n)?"
_CHANGED = r"(?:(?:is|is now|was|has been) )?(?:set|reset|changed|updated|rotated) to"
_UNSPACED_VERB = r" ?(?:[改设][为成]|[是为は])[:：]?"
_VERB = rf" (?:{_CHANGED}|{any_of('is')})(?::| )|{_UNSPACED_VERB}"
_TO = r"(?: from (?P<former>\S{1,60}))? to "
_LINK = rf"(?P<assignment>=(?![\s>]))|(?P<sign>{_SIGN})|(?P<verb>{_VERB})|(?P<to>{_TO})"
# A link is tried first, or the value in "password for the NAS is …" would be "NAS".
_LINK_OR_SPACE = rf"{_WHOSE}{_CLOSING_MARKUP}(?:{_LINK})|{_WHOSE}{_CLOSING_MARKUP}[ \t](?=\S)"
_OPENING_MARKUP = r"[*_ \t\xa0]{0,24}(?:\\?(?P<quote>[`\"'“‘«]))?"
_CLOSING_QUOTES = "`\"'”’»"
_VALUE_CHARACTER = r"[!#-&(-_a-~À-ɏЀ-ӿ]"  # neither a space nor a quote
_EXAMINED = 200  # characters of a value
_VALUE = f"(?P<value>{_VALUE_CHARACTER}{{2,{_EXAMINED}}})"
_AFTER_LABEL = rf"(?i){_VARIANT}(?:{_LINK_OR_SPACE}){_OPENING_MARKUP}{_VALUE}"
_NEXT_FIELD = r"[;&,][\w-]{2,30}[=:]|;[A-Z][a-z]+$|</|\\n|\]\("
_REST_OF_TOKEN = r"[\w.+/=-]*[\w+/=-]"
_TRAILING_PUNCTUATION = ".,;:)]}*_|\\"

_CHANGE_VERB = r"\b(?:chang|set|reset|updat|rotat|switch)"
_FLAG = r"(?<!\S)--?[\w-]*$"
_USER_LABEL = r"\b(?:user|login|account|e?mail)"
_QUOTED_WORDS = rf"[^{_CLOSING_QUOTES}\r\n]{{6,200}}(?=[{_CLOSING_QUOTES}])"
_LOWER_CASE_WORDS = r"(?m)[a-z]{2,12}(?: [a-z]{2,12}){3,23}(?=[*_`]*(?:[.,;)]| \(|\s*$))"
_REACH = 60  # characters before a label that can bear on it


def find_after_labels(text: str, folded: str) -> Iterator[Credential]:
    """The labelled passwords and keys of a text, in no order. `folded` is the text in lower case."""
    for label in (*_PASSWORD_LABELS, *_SHORT_PASSWORD_LABELS, *_KEY_LABELS):
        if label in folded:
            yield from _find_after(label, text, folded)


def _find_after(label: str, text: str, folded: str) -> Iterator[Credential]:
    pattern = re.compile(_AFTER_LABEL)
    found_up_to = 0
    for end in occurrences([label], folded):
        match = pattern.match(text, end) if end > found_up_to else None
        if not match:
            continue
        start = end - len(label)
        before = text[max(0, start - _REACH) : start].rpartition("\n")[-1]
        if match["to"] and not re.search(_CHANGE_VERB, before.lower()):
            continue
        if label in _KEY_LABELS:
            kind, value = KEY, _key(match, text[start:end], before)
        elif label in _PASSWORD_LABELS or _means_password(match, text[start:end], before):
            kind, value = PASSWORD, _passphrase(match, label) or _password(match, before)
        else:
            continue
        if value:
            found_up_to = _end_of_value(match, value)
            yield Credential(match.start("value"), found_up_to, kind)
            if match["former"] and is_password(match["former"]):
                yield Credential(*match.span("former"), kind)


def _means_password(match: re.Match[str], label: str, before: str) -> bool:
    """Whether "pass" or "pw" is short for "password" here, unlike in "first pass" and "bypass"."""
    if before.endswith(("_", "--")):
        return True
    if before[-1:].isalpha():
        return label.istitle() and bool(match["assignment"] or match["sign"])
    return label.lower() == "pw" or bool(match["assignment"] or re.search(_USER_LABEL, before.lower()))


def _password(match: re.Match[str], before: str) -> str:
    value = _value(match)
    if _is_linked(match) or re.search(_FLAG, before):
        is_quoted = match["quote"] and match.string.startswith(tuple(_CLOSING_QUOTES), match.end())
        is_secret = is_password(value, explicit=bool(match["assignment"] or is_quoted))
    else:
        is_secret = is_strong_password(value)
    return value if is_secret else ""


def _passphrase(match: re.Match[str], label: str) -> str:
    """The value, if it is several words: in quotes, or after a label that calls it a phrase."""
    if not _is_linked(match) or not (match["quote"] or label in _PHRASE_LABELS):
        return ""
    pattern = _QUOTED_WORDS if match["quote"] else _LOWER_CASE_WORDS
    words = re.compile(pattern).match(match.string, match.start("value"))
    return words[0] if words and is_passphrase(words[0]) else ""


def _key(match: re.Match[str], label: str, before: str) -> str:
    value = _value(match)
    if not is_key(value, explicit=True):
        return ""
    last_word = re.search(_LAST_WORD, before)
    qualifier = last_word["word"].lower() if last_word else ""
    if qualifier in _SECRET_QUALIFIERS:
        return value
    if qualifier in _PUBLIC_QUALIFIERS:
        return ""
    if label.lower() == "key" and not _means_secret_key(match, label, before, qualifier):
        return ""
    is_variable = before.endswith("_") and label.isupper()
    return value if is_key(value, explicit=is_variable) else ""


def _means_secret_key(match: re.Match[str], label: str, before: str, qualifier: str) -> bool:
    """Whether "key" is one that opens something, as in "weather key:" and unlike in "monkey:"."""
    if label == "key" and before[-1:].isalpha():
        return False
    if qualifier == "session":  # hosts name their sessions so
        return False
    return bool(match["assignment"] or (qualifier and _is_linked(match)))


def _is_linked(match: re.Match[str]) -> bool:
    """Whether more than a space leads from the label to the value."""
    return any(match.group("assignment", "sign", "verb", "to"))


def _value(match: re.Match[str]) -> str:
    value, *_ = re.split(_NEXT_FIELD, match["value"], maxsplit=1)
    return value.rstrip(_TRAILING_PUNCTUATION)


def _end_of_value(match: re.Match[str], value: str) -> int:
    """Where a value ends. Only the start of a very long one has been looked at."""
    end = match.start("value") + len(value)
    if len(value) < _EXAMINED - 2:
        return end
    rest = re.compile(_REST_OF_TOKEN).match(match.string, end)
    return rest.end() if rest else end
