"""Values that follow a label such as "password" or "API key", or stand under one in a table."""

import re
from collections.abc import Iterator

from bookend_lint.text.credentials.values import (
    IN_BRACKETS,
    KEY,
    PASSWORD,
    SEED_PHRASE,
    Credential,
    is_key,
    is_passphrase,
    is_password,
    is_strong_password,
    names_a_place,
)
from bookend_lint.text.languages import in_both_forms, pattern_of
from bookend_lint.text.words import UNSPACED, occurrences, word_set

# Each ends a label, and may be the end of a longer name such as DB_PASSWORD.
_PASSPHRASE_LABELS = ("passphrase", "pass phrase")
_PHRASE_LABELS = (*_PASSPHRASE_LABELS, "seed phrase", "recovery phrase")
_PASSWORD_LABELS = (*in_both_forms("password_labels"), *_PHRASE_LABELS)
_SHORT_PASSWORD_LABELS = ("pass", "pw")
_KEY_LABELS = in_both_forms("key_labels")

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
_FOR, _IS = pattern_of(in_both_forms("for")), pattern_of(in_both_forms("is"))
_VARIANT = r"(?:_?\d\d?|_(?:prod|production|staging|dev|test|live|old|new|base))?"  # API_KEY_PROD
_NAME = r" [\w.@'’/\"`-]{0,29}\w[\"`]?"
_WHOSE = rf"(?: {_FOR}(?:{_NAME}){{1,4}}?| ?\([^()\n]{{1,30}}\))?"
# More words must stay within one clause.
_WHOSE_AT_LENGTH = rf" {_FOR}(?:(?! (?:and|but|because|so) ){_NAME}){{5,12}}?(?! to )"
_CLOSING_MARKUP = r"[*_`\"'\]\\]{0,3}"
_PADDING = r"[ \t\xa0]{0,24}"  # as in a table whose columns line up
_SIGN = rf"{_PADDING}(?:=>|->|→|:=|[:=：|>]|(?<= )[-–—](?= ))(?:[*_]{{0,2}}\r?\n)?"
_CHANGED = r"(?:(?:is|is now|was|has been) )?(?:set|reset|changed|updated|rotated) to"
_UNSPACED_VERB = r" ?(?:[改设][为成]|[是为は])[:：]?"
_VERB = rf" (?:{_CHANGED}|{_IS})(?::| )|{_UNSPACED_VERB}"
_TO = r"(?: from (?P<former>\S{1,60}))? to "
_LINK = rf"(?P<assignment>=(?![\s>]))|(?P<sign>{_SIGN})|(?P<verb>{_VERB})|(?P<to>{_TO})"
# A link is tried first, or the value in "password for the NAS is …" would be "NAS".
_LINK_OR_SPACE = (
    rf"(?:{_WHOSE}|{_WHOSE_AT_LENGTH}){_CLOSING_MARKUP}(?:{_LINK})|{_WHOSE}{_CLOSING_MARKUP}[ \t](?=\S)"
)

# A value runs to its closing quote, or else to the next space. No other character is sure to end it.
_EXAMINED = 200  # characters of a value
# Heeding case changes nothing here, and such a large class then compiles in a third of the time.
_CHARACTER = rf"(?-i:[^\s—→{UNSPACED}\u3000-\u303f\uff00-\uffef])"
_EMPHASIS = rf"(?P<emphasis>[*_]{{1,2}})(?=\S{{1,{_EXAMINED}}}(?P=emphasis)[.,;:)]?(?!\S))"
_OPENING_MARKUP = rf"(?:(?<! )[*_]{{1,3}})?{_PADDING}(?:{_EMPHASIS})?"
_CLOSING_QUOTE = (
    rf"\\?(?:(?P=quote)|[”’»])(?=[.,;:)\]}}*_`/>\"]*(?!{_CHARACTER})|[,;&]\\?[\"']?\w+\\?[\"'=]|\\n)"
)
_UP_TO_CLOSING_QUOTE = rf".{{0,{_EXAMINED}}}?(?={_CLOSING_QUOTE})|\S{{{_EXAMINED}}}"
_IN_QUOTES = rf"\\?(?P<quote>[`\"'“‘«])(?=(?P<quoted>{_UP_TO_CLOSING_QUOTE}))"
_VALUE = rf"(?:{_IN_QUOTES})?(?P<value>(?:{IN_BRACKETS}|{_CHARACTER}){_CHARACTER}{{0,{_EXAMINED}}})"
_AFTER_LABEL = rf"(?i){_VARIANT}(?:{_LINK_OR_SPACE}){_OPENING_MARKUP}{_VALUE}"
# Where the label is one of several fields, the next field ends its value.
_NEXT_FIELD = {
    r"; ?\w+=$": r";[A-Za-z]\w+(?:=|$)",  # a connection string
    r"[?&]\w+=$": r"&\w+=",  # a URL
    r"[(,]\w+=$": r",\w+=",
    r"\|\w+\|$": r"\|",  # a table
    r"\"\w+\": ?$": r",\"",  # JSON
}
_REST = {KEY: r"[\w.+/=-]*[\w+/=-]", PASSWORD: r"\S*[^\s\"'`.,;:)]"}
_EMOJI = r"[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]"
_PUNCTUATION = ".,;:()[]{}<>*_|\\`\"'“”‘’«»"

_CHANGE_VERB = r"\b(?:chang|set|reset|updat|rotat|switch)"
_FLAG = r"(?<!\S)--?[\w-]*$"
_USER_LABEL = r"\b(?:user|login|account|e?mail)"
_LOWER_CASE_WORDS = r"(?m)[a-z]{2,12}(?: [a-z]{2,12}){3,23}(?=[*_`]*(?:[.,;)]| \(|\s*$))"
_TABLE = r"(?m)^ *\|(?P<titles>.*)\n *\|[ :|-]+\r?\n(?P<rows>(?: *\|.*\n?)+)"
_CELL = r"\|[ *`]*(?P<value>[^|\r\n]*)"
_REACH = 60  # characters before a label that can bear on its meaning
_LINE_REACH = 2000  # and those in which a bracket or a quote may have been opened


def find_after_labels(text: str, folded: str) -> Iterator[Credential]:
    """The labelled passwords and keys of a text, in no order. `folded` is the text in lower case."""
    for label in (*_PASSWORD_LABELS, *_SHORT_PASSWORD_LABELS, *_KEY_LABELS):
        if label in folded:
            yield from _find_after(label, text, folded)
    if "\n" in text and "|" in text:
        yield from _find_in_columns(text)


def _find_in_columns(text: str) -> Iterator[Credential]:
    for table in re.finditer(_TABLE, text):
        titles = [title.strip(" *_`\r").lower() for title in table["titles"].split("|")]
        columns = {column for column, title in enumerate(titles) if title.endswith(_PASSWORD_LABELS)}
        if not columns:
            continue
        for row in re.compile(".+").finditer(text, *table.span("rows")):
            for column, cell in enumerate(re.compile(_CELL).finditer(text, *row.span())):
                value = cell["value"].rstrip(" *`")
                if column in columns and " " not in value and is_password(value):
                    yield Credential(cell.start("value"), cell.start("value") + len(value), PASSWORD)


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
        value = _value(match, start)
        if label in _KEY_LABELS:
            kind, value = KEY, _key(match, value, text[start:end], before)
        elif label in _PASSWORD_LABELS or _means_password(match, text[start:end], before):
            kind, value = PASSWORD, _passphrase(match, label) or _password(match, value, before)
        else:
            continue
        if value:
            found_up_to = _end_of_value(match, value, kind)
            yield Credential(match.start("value"), found_up_to, kind)
            if match["former"] and is_password(match["former"]):
                yield Credential(*match.span("former"), kind)


def _means_password(match: re.Match[str], label: str, before: str) -> bool:
    """Whether "pass" or "pw" is short for "password" here, unlike in "first pass" and "bypass"."""
    if before.endswith(("_", "--")):
        return True
    if before[-1:].isalpha():
        return label.istitle() and bool(match["assignment"] or match["sign"])
    if label == "PW" and not re.search("[A-Za-z]", match["value"]):
        return bool(match["assignment"])  # initials and a telephone number look the same
    return label.lower() == "pw" or bool(match["assignment"] or re.search(_USER_LABEL, before.lower()))


def _password(match: re.Match[str], value: str, before: str) -> str:
    # Punctuation at its ends is masked with a password, but does not make one of a word.
    forms = (value, re.sub(_EMOJI, "", value).strip(_PUNCTUATION))
    if " " in value:
        is_secret = False
    elif _is_linked(match) or re.search(_FLAG, before):
        is_explicit = bool(match["assignment"] or match["quote"])
        is_secret = all(is_password(form, explicit=is_explicit) for form in forms)
    else:
        is_secret = all(map(is_strong_password, forms))
    return value if is_secret else ""


def _passphrase(match: re.Match[str], label: str) -> str:
    """The value, if it is several words."""
    if not _is_linked(match):
        return ""
    is_phrase = label in _PHRASE_LABELS
    seed = re.compile(SEED_PHRASE).match(match.string, match.start("value")) if is_phrase else None
    if match["quote"]:
        return match["quoted"] if seed or is_passphrase(match["quoted"], explicit=is_phrase) else ""
    if seed:
        return seed[0]
    if label not in _PASSPHRASE_LABELS:
        return ""
    words = re.compile(_LOWER_CASE_WORDS).match(match.string, match.start("value"))
    return words[0] if words and is_passphrase(words[0]) and not names_a_place(words[0]) else ""


def _key(match: re.Match[str], value: str, label: str, before: str) -> str:
    # Unlike a password, a key of the usual letters ends where they do.
    usual = re.match(r"[\w.+/=-]{16,}(?=[;&,][\w-]+[=:]|[\"'`]|\\n)", value)
    value = usual[0] if usual else value.partition("](")[0].rstrip(_PUNCTUATION)
    if " " in value or not is_key(value, explicit=True):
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


def _value(match: re.Match[str], label_start: int) -> str:
    """The value, without what closes something that the line has opened before it."""
    if match["quote"]:
        return match["quoted"]
    opened = match.string[max(0, label_start - _LINE_REACH) : match.start("value")].rpartition("\n")[-1]
    ends = [r"</\w+>", "<br"]
    ends += [end for start, end in _NEXT_FIELD.items() if re.search(start, opened[-_REACH:])]
    if opened.count('"') % 2:
        ends += [r"\\n", r'"[,}\]]']
    value, *_ = re.split("|".join(ends), match["value"], maxsplit=1)
    closing = [mark[0] for mark in ("**", "*", "`", '"', "'") if opened.count(mark) % 2]
    closing += [right for left, right in ("()", "[]", "{}", "“”") if opened.count(left) > opened.count(right)]
    return value.rstrip(".,;:" + "".join(closing) + (match["emphasis"] or ""))


def _end_of_value(match: re.Match[str], value: str, kind: str) -> int:
    """Where a value ends. Only the start of a very long one has been looked at."""
    end = match.start("value") + len(value)
    if len(value) < _EXAMINED - 2:
        return end
    rest = re.compile(_REST[kind]).match(match.string, end)
    return rest.end() if rest else end
