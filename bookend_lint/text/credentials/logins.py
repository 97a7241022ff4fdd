"""Credentials that their position gives away: in a URL, on a command line, or in an HTTP header."""

import binascii
import re
from functools import partial

from bookend_lint.text.credentials.values import KEY, Shape, is_key, is_password, is_strong_password
from bookend_lint.text.languages import listed


def _is_encoded_login(value: str) -> bool:
    """Whether a value is "user:password" in Base64."""
    try:
        decoded = binascii.a2b_base64(value + "==").decode()
    except ValueError:
        return False
    return ":" in decoded and decoded.isprintable() and not decoded.endswith((":pass", ":password"))


_is_explicit_password = partial(is_password, explicit=True)
_is_explicit_key = partial(is_key, explicit=True)

_USER = r"[^\s:/'\"`\[]{0,64}"  # it may be a mail address
_PORT = r"\d{2,5}[,/?'\"`)\]]"
# A password may hold "/" and "@", so it runs to the last "@" before a path or the next URL.
_UP_TO_HOST = rf"(?!{_PORT})(?P<value>(?:(?!://|@[\w-]+\.[\w.:-]+/)\S){{4,200}})@(?=[\w\[${{<])"
_OTHER_ARGUMENTS = r"(?: [^\n|;`]{0,200}?)?"
_BARE = r"(?:(?!\"[,}\]]+(?:[\s\"]|$))\S){3,200}[^\s'\"`.,;)]"  # it stops at the end of a JSON string
_QUOTED = r"(?P<quote>['\"])(?=(?P<quoted>.{4,200}?)(?P=quote)[\"`.,;)}]*(?:[\s\"]|$))"
_ARGUMENT = rf"(?:{_QUOTED})?(?P<value>(?(quote)(?P=quoted)|{_BARE}))"
_USER_AND_PASSWORD = rf"['\"]?[^\s:'\"`]{{0,64}}:{_ARGUMENT}"
_COMMANDS_WITH_P = r"sshpass|(?:docker|podman|helm registry|az|oc) login|mongo\w{0,8}"
_LOGIN_LABELS = (*listed("login_labels"), "/password")
_LOGIN_LABEL = f"(?i)(?:{'|'.join(_LOGIN_LABELS)})" + r"[*_]{0,2}:[*_` ]{1,4}"
_USER_THEN_DIVIDER = r"[\w.@+-]{2,64}`?(?: ?/ ?|:)`?"

# Their marks are in lower case.
LOGINS = (
    Shape(("://",), f"://{_USER}:{_UP_TO_HOST}", _is_explicit_password),
    Shape(("@github.", "@gitlab."), r"://(?P<value>[\w-]{20,200})@git", is_key, KEY),
    Shape(("identified by ",), f"(?i)identified by (?='){_ARGUMENT}", _is_explicit_password),
    Shape(("@tcp(",), r"\w:(?![/'\"])(?P<value>\S{4,200}?)@tcp\(", _is_explicit_password),
    Shape(
        ("curl ",), f"curl{_OTHER_ARGUMENTS} (?:-u ?|--user[ =]){_USER_AND_PASSWORD}", _is_explicit_password
    ),
    Shape(("mysql", "mariadb"), rf"(?:mysql|mariadb)\w{{0,8}}{_OTHER_ARGUMENTS} -p{_ARGUMENT}", is_password),
    Shape(
        ("sshpass", " login", "mongo"),
        rf"(?:{_COMMANDS_WITH_P}){_OTHER_ARGUMENTS} -p ?{_ARGUMENT}",
        lambda value: is_password(value) and not re.fullmatch(r"[\d:]+", value),  # -p also gives a port
    ),
    Shape(("redis-cli",), f"redis-cli{_OTHER_ARGUMENTS} -a {_ARGUMENT}", _is_explicit_password),
    Shape(_LOGIN_LABELS, _LOGIN_LABEL + _USER_THEN_DIVIDER + _ARGUMENT, is_strong_password),
    Shape(("basic ",), r"(?i)basic (?P<value>[a-z0-9+/]{8,400}={0,2})", _is_encoded_login),
    Shape(("bearer ",), r"(?i)bearer (?P<value>[\w.~+/=-]{19,}[\w=-])", _is_explicit_key, KEY),
    Shape(("sig=",), r"[?&]sig=(?P<value>[\w%+/=-]{30,})", is_key, KEY),
)
