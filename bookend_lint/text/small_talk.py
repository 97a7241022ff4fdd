"""The words of a prompt that say nothing about its subject."""

from bookend_lint.text.keywords import keywords
from bookend_lint.text.words import word_set

_SMALL_TALK = word_set("""
    hello hi hey morning evening night bye thanks thank thx cheers please sorry
    yes yeah yep ok okay sure right fine good great nice cool perfect excellent lovely well lgtm
    nope don doesn didn isn looks look sounds seems makes sense works worked
    go ahead continue proceed carry keep going try again next let lets now just very much lot really all too
    danke bitte ja nein gut weiter merci oui non bien gracias sí vale спасибо да нет хорошо
""")


def topic_words(prompt: str) -> list[str]:
    """Return the keywords that could name something. "Thanks, that looks good to me" has none."""
    return [word for word in keywords(prompt) if word not in _SMALL_TALK and not word.isdigit()]
