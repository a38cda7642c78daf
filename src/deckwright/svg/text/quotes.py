"""Turns straight quotes into the curly ones of a language."""

import re

# Opening and closing double quotes, and then single ones.
_MARKS = {
    **dict.fromkeys(("de", "cs", "sk", "sl", "bg", "is", "lt", "et"), "„“‚‘"),
    **dict.fromkeys(("fr", "es", "it", "ca", "el", "pt-pt"), "«»“”"),
    **dict.fromkeys(("ru", "uk", "be"), "«»„“"),
    **dict.fromkeys(("nb", "nn", "no"), "«»‘’"),
    **dict.fromkeys(("de-ch", "fr-ch"), "«»‹›"),
    **dict.fromkeys(("pl", "ro"), "„”«»"),
    **dict.fromkeys(("sv", "fi"), "””’’"),
    "hu": "„”»«",
    "da": "»«›‹",
}
_ENGLISH = "“”‘’"
_QUOTE = re.compile("[\"']")
_BEFORE_OPENING = " \n\xa0([{—–-/"
_LEFT_OUT = re.compile(r"(?:\d\ds?|tis|twas|til|em|n|cause|bout)\b", re.IGNORECASE)  # as in '90s and 'tis


class QuoteCurler:
    """Is given one text, stretch by stretch, and remembers which quotes are open."""

    def __init__(self) -> None:
        self._open = {'"': False, "'": False}

    def curled(self, text: str, previous: str, language: str) -> str:
        """`previous` is the character before the stretch."""
        code = language.lower()
        marks = _MARKS.get(code) or _MARKS.get(code.partition("-")[0], _ENGLISH)
        gap = "\xa0" if code.partition("-")[0] == "fr" and code != "fr-ch" else ""
        opened_at = -2

        def curl(quote: re.Match[str]) -> str:
            nonlocal opened_at
            kind, at = quote[0], quote.start()
            before, after = text[at - 1] if at else previous, text[at + 1 : at + 2]
            opening, closing = (marks[0] + gap, gap + marks[1]) if kind == '"' else (marks[2], marks[3])
            starts_word = before in _BEFORE_OPENING or opened_at == at - 1
            if kind == "'" and (_LEFT_OUT.match(text, at + 1) if starts_word else after.isalpha()):
                return "’"
            # A quote that ends after a dash or a space is told from a new one by what follows it.
            if starts_word and not (self._open[kind] and not after.isalnum()):
                self._open[kind], opened_at = True, at
                return opening
            if self._open[kind]:
                self._open[kind] = False
                return closing
            if before.isdigit():  # feet and inches
                return kind
            if kind == '"' and after.isalpha():  # as after the French l'
                self._open[kind] = True
                return opening
            return closing if kind == '"' else "’"

        return _QUOTE.sub(curl, text)
