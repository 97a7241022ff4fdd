"""Quoted words, which a text only mentions and does not say itself."""

# The reach is bounded, or a line of opening marks would take quadratic time.
_IN_DOUBLE_QUOTES = r"\"[^\"]{0,500}\"|“[^”]{0,500}”|„[^“”]{0,500}[“”]|«[^»]{0,500}»"
_IN_CJK_QUOTES = r"「[^」]{0,500}」|『[^』]{0,500}』|《[^》]{0,500}》"
_IN_SINGLE_QUOTES = r"(?<!\w)['‘].{0,500}?['’](?!\w)"  # an apostrophe inside a word is not a quote
QUOTATION = f"{_IN_DOUBLE_QUOTES}|{_IN_CJK_QUOTES}|{_IN_SINGLE_QUOTES}"
