"""The words for relative dates in English, German, French, Spanish, Russian, Chinese and Japanese."""

from enum import Enum, auto

from bookend_lint.text.dates.weekdays import WEEKDAY_NUMBERS
from bookend_lint.text.words import numbered_names


class Kind(Enum):
    DAY = auto()
    WEEK = auto()
    MONTH = auto()
    YEAR = auto()
    END_OF_WEEK = auto()
    END_OF_MONTH = auto()
    END_OF_YEAR = auto()
    WEEKDAY = auto()  # "Friday", "next Friday"
    WEEKDAY_OF_WEEK = auto()  # "Friday of next week"
    DAY_OF_MONTH = auto()  # "the 15th"
    COUNTED = auto()  # "in two weeks", "3 days ago"


# The number is how many days, weeks, months or years from now the phrase is.
_FIXED = {
    (Kind.DAY, -2): "the day before yesterday, day before yesterday, vorgestern, avant-hier, anteayer, "
    "antes de ayer, позавчера, 前天, 一昨日, おととい",
    (Kind.DAY, -1): "yesterday, last night, gestern, hier, ayer, anoche, вчера, "
    "昨天, 昨晚, 昨日, 昨夜, きのう",
    (Kind.DAY, 0): "today, tonight, this morning, this afternoon, this evening, heute, aujourd'hui, "
    "aujourd’hui, hoy, сегодня, 今天, 今晚, 今日, 今夜, 本日",
    (Kind.DAY, 1): "tomorrow, morgen, demain, mañana, завтра, 明天, 明晚, 明早, 明日",
    (Kind.DAY, 2): "the day after tomorrow, day after tomorrow, übermorgen, après-demain, pasado mañana, "
    "послезавтра, 后天, 後天, 明後日, あさって",
    (Kind.DAY, 3): "大后天, 大後天",
    (Kind.WEEK, -2): "the week before last, vorletzte woche, 上上周, 先々週",
    (Kind.WEEK, -1): "last week, letzte woche, letzten woche, letzter woche, vorige woche, "
    "la semaine dernière, la semana pasada, прошлой неделе, прошлую неделю, "
    "上周, 上週, 上星期, 上个星期, 先週",
    (Kind.WEEK, 0): "this week, diese woche, dieser woche, cette semaine, esta semana, этой неделе, "
    "эту неделю, 本周, 这周, 本週, 這週, 这个星期, 今週",
    (Kind.WEEK, 1): "next week, nächste woche, nächsten woche, nächster woche, kommende woche, "
    "la semaine prochaine, la próxima semana, la semana que viene, следующей неделе, "
    "下周, 下週, 下星期, 下个星期, 来週",
    (Kind.WEEK, 2): "the week after next, übernächste woche, 下下周, 再来週",
    (Kind.MONTH, -1): "last month, letzten monat, letzter monat, le mois dernier, el mes pasado, "
    "прошлом месяце, 上个月, 上個月, 先月",
    (Kind.MONTH, 0): "this month, diesen monat, diesem monat, ce mois-ci, este mes, этом месяце, "
    "这个月, 這個月, 本月, 今月",
    (Kind.MONTH, 1): "next month, nächsten monat, le mois prochain, el próximo mes, el mes que viene, "
    "следующем месяце, 下个月, 下個月, 来月",
    (Kind.MONTH, 2): "下下个月, 再来月",
    (Kind.YEAR, -1): "last year, letztes jahr, l'année dernière, el año pasado, прошлом году, 去年, 昨年",
    (Kind.YEAR, 0): "this year, dieses jahr, cette année, este año, этом году, 今年",
    (Kind.YEAR, 1): "next year, nächstes jahr, l'année prochaine, el próximo año, следующем году, 明年, 来年",
    (Kind.END_OF_WEEK, 0): "end of the week, end of week, end of this week, ende der woche, "
    "fin de la semaine, конца недели",
    (Kind.END_OF_WEEK, 1): "end of next week, ende nächster woche",
    (Kind.END_OF_MONTH, -1): "end of last month, ende letzten monats, 上月底, 上个月底, 先月末",
    (Kind.END_OF_MONTH, 0): "end of the month, end of month, end of this month, ende des monats, "
    "monatsende, fin du mois, fin de mes, конца месяца, 月底, 本月底, 这个月底, 月末, 今月末",
    (Kind.END_OF_MONTH, 1): "end of next month, ende nächsten monats, fin du mois prochain, "
    "下月底, 下个月底, 来月末",
    (Kind.END_OF_YEAR, 0): "end of the year, end of year, end of this year, ende des jahres, jahresende, "
    "fin de l'année, fin de año, конца года, 年底, 今年底, 今年年底",
}
FIXED_PHRASES: dict[str, tuple[Kind, int]] = {}
for _meaning, _phrases in _FIXED.items():
    FIXED_PHRASES.update(dict.fromkeys(_phrases.split(", "), _meaning))

# Russian declines a weekday after "до" and "к".
_OTHER_FORMS = (
    "понедельника понедельнику",
    "вторника вторнику",
    "среды",
    "четверга четвергу",
    "пятницы пятнице",
    "субботы субботе",
    "воскресенья воскресенью",
)
WEEKDAYS = {name: number for name, number in WEEKDAY_NUMBERS.items() if not name.startswith("(")}
WEEKDAYS |= numbered_names(_OTHER_FORMS)

# Patterns for the word before or after a weekday that says which one is meant.
LAST_BEFORE = r"last|this past|letzte[nr]?|vergangenen|el pasado|прошл\w+"
LAST_AFTER = r"dernier|pasado"
NEXT_BEFORE = r"next|nächste[nr]?|próximo|следующ\w+"
NEXT_AFTER = r"prochain|que viene"
THIS_BEFORE = r"this coming|this|coming|diese[nr]|kommenden|ce|este|эт(?:от|у|о)"

# These only find a counted phrase. dateparser reads it, and rejects "in recent weeks".
_COUNT = r"(?<![\d,.~–-])(?:\d{1,3}|[^\W\d_]{1,12})"
_UNIT = (
    r"(?:(?:day|week|fortnight|month|year)s?|tag(?:en)?|wochen?|monat(?:en)?|jahr(?:en)?"
    r"|(?:jour|semaine|an)s?|mois|дня|дней|день|недел[юиь]|месяц(?:а|ев)?)"
)
_SPANISH_UNIT = r"(?:(?:día|semana|año)s?|mes(?:es)?)"
_UNSPACED_COUNT = r"(?<![\d月年十百一二三四五六七八九])(?:\d{1,3}|[一二两三四五六七八九十]) ?"
_UNSPACED_UNIT = r"(?:天|周|週間|个月|个星期|[ヶか]月)"
POSSESSIVE_TIME = r"['’]s? time"  # "in two weeks' time"
COUNTED_AHEAD = (
    rf"\b(?:(?:in|dans) {_COUNT} {_UNIT}(?:{POSSESSIVE_TIME})?|{_COUNT} {_UNIT} from now"
    rf"|через (?:{_COUNT} )?{_UNIT}|(?:en|dentro de) {_COUNT} {_SPANISH_UNIT})\b"
    rf"|{_UNSPACED_COUNT}(?:{_UNSPACED_UNIT}[后後]|日後)"
)
COUNTED_BACK = (
    rf"\b(?:{_COUNT} {_UNIT} (?:ago|назад)|неделю назад|(?:vor|il y a) {_COUNT} {_UNIT}"
    rf"|hace {_COUNT} {_SPANISH_UNIT})\b"
    rf"|{_UNSPACED_COUNT}{_UNSPACED_UNIT}前"
)
# Next to these, a counted phrase is only part of a length: "half a week ago", "in 2 weeks and 3 days".
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_SMALL_COUNT = r"(?:\d+|an?|one|two|three|four|five|six)"
MORE_LENGTH_BEFORE = rf"\b(?:half|{_TENS}|{_SMALL_COUNT} {_UNIT}(?: and)?) $"
MORE_LENGTH_AFTER = rf" (?:and a half|(?:and |und |et )?{_SMALL_COUNT} {_UNIT}\b)"
# One of these is in every counted phrase, so most texts never need the two patterns.
UNIT_STEMS = (
    *("day", "week", "fortnight", "month", "year", "tag", "woche", "monat", "jahr", "jour", "sema", "mois"),
    *("dans ", "y a ", "día", " mes", "año", "через", "назад", "后", "後", "前"),
)
# What dateparser does not know, and how to say it so that it does.
RESPELLINGS = {"ヶ": "か", "个星期": "周", "两": "2", " quince ": " 15 "}
for _number, _numeral in enumerate("一二三四五六七八九十", 1):
    RESPELLINGS[_numeral] = str(_number)
for _number, _word in enumerate(["dos", "tres", "cuatro", "cinco", "seis", "siete", "ocho", "nueve"], 2):
    RESPELLINGS[f" {_word} "] = f" {_number} "
