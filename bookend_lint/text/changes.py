"""Words with which people say that something has changed."""

import re

from bookend_lint.text.words import word_set, words

CHANGE_WORDS = word_set("""
    now instead anymore henceforth formerly previously
    changed changes changing switched switches switching moved moves moving migrated
    replaced replaces replacing renamed swapped superseded supersedes reverted reversed revised corrected
    postponed rescheduled delayed slipped slips extended shortened raised lowered increased decreased reduced
    cancelled canceled dropped dropping discontinued stopped quit abandoned
    jetzt nun stattdessen statt geändert verschoben ersetzt gewechselt abgesagt umbenannt
    désormais maintenant changé remplacé reporté annulé ahora cambió cambiado reemplazado aplazado cancelado
    теперь вместо изменили заменили перенесли отменили перешли
""")
_PHRASES = """
    no longer, no more, any more, after all, as of, from today, going forward, turns out, turned out,
    handed over, took over, takes over, nicht mehr, ab sofort, au lieu, en lugar, ya no, больше не
"""
_UNSPACED = "现在|改为|改成|改用|改到|换成|不再|取消|推迟|替代|変更|代わりに|今後|延期|中止"


def speaks_of_change(text: str) -> bool:
    """Whether a text has a word such as "now", "moved" or "instead"."""
    said = words(text)
    if not CHANGE_WORDS.isdisjoint(said) or re.search(_UNSPACED, text):
        return True
    spaced = f" {' '.join(said)} "
    return any(f" {phrase.strip()} " in spaced for phrase in _PHRASES.split(","))
