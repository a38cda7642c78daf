"""Tells the stars that mean bold or italic from those that multiply, stand for a value or mark a footnote."""

import re
import unicodedata

_WIDTHS = {1: (1,), 2: (2,), 3: (2, 1)}
_OPERAND_BEFORE = re.compile(r"(?<=[^\W_]|[)\]}%])")
_OPERAND_AFTER = re.compile(r"[^\W_]|[(\[{]")
_AFTER_FOOTNOTE = re.compile(r"[-,;!?)\]}]|\.(?![.\d])")
_SIGNS = re.compile(r"[^\w\s]+")
_LETTERS = re.compile(r"[^\W\d_]+")
_QUOTED = ('""', "''", "“”", "‘’", "«»", "()", "「」")


def markup_stars(text: str, runs: dict[int, int]) -> dict[int, int]:
    """How many stars of each run are markup. Runs are given, and returned, as offsets and lengths."""
    used: dict[int, int] = {}
    # The latest star that could open, of each width. One within a word does not oust one that starts a word.
    waiting: dict[tuple[int, bool], int] = {}
    for at, length in runs.items():
        before, after = text[at - 1 : at] or " ", text[at + length : at + length + 1] or " "
        if length == 1 and before.isdigit() and after.isdigit():
            continue
        for width in _WIDTHS[length]:
            openers = [waiting[key] for key in ((width, False), (width, True)) if key in waiting]
            partners = (it for it in openers if _are_a_pair(text, it, it + runs[it], at, at + length))
            if not before.isspace() and (opener := next(partners, None)) is not None:
                waiting = {key: it for key, it in waiting.items() if key[0] != width}
                for end in (opener, at):
                    used[end] = used.get(end, 0) + width
            elif not after.isspace() and not (length == 1 and before + after in _QUOTED):
                waiting[width, _follows_operand(text, at)] = at
    return used


def _are_a_pair(text: str, opener: int, start: int, end: int, after: int) -> bool:
    """Whether the stars from `opener` to `start`, and from `end` to `after`, set off what lies between."""
    single = start - opener == 1
    if start == end or (single and "/" in (text[start], text[end - 1])):  # */* and 1+*/1+*
        return False
    if _SIGNS.fullmatch(text, start, end):  # **+**
        return True
    if _AFTER_FOOTNOTE.match(text, start) and (text[start] != "-" or text[opener - 1 : opener].isalnum()):
        return False
    one_word = bool(_LETTERS.fullmatch(text, start, end)) or end - start == 1
    joined_after = bool(_OPERAND_AFTER.match(text, after))
    if not _follows_operand(text, opener):
        return one_word or not (after - end == 1 and joined_after and _multiplies(text, end))
    if not single:  # d**6**s, but not 2**X and 3**X
        return one_word or not (text[opener - 1].isdigit() and joined_after)
    if _is_unspaced(text[opener - 1]):
        return not (text[start].isdigit() and text[after : after + 1].isdigit())
    if joined_after:  # un*believ*able, but not 2*X*Y
        return one_word and end - start > 1
    return one_word or not text[opener - 1].isdigit()


def _multiplies(text: str, at: int) -> bool:
    """As the middle star of `*Deal 2*X damage*` does, but not the last of `*Fire Giant*s`."""
    before, after = text[at - 1], text[at + 1]
    if _is_unspaced(before) or _is_unspaced(after) or not _follows_operand(text, at):
        return False
    return before.isdigit() or after.isdigit() or after.isupper()


def _follows_operand(text: str, at: int) -> bool:
    return bool(_OPERAND_BEFORE.match(text, at))


def _is_unspaced(character: str) -> bool:
    """In Chinese, Japanese and Thai, a star touches a letter on both sides whatever it means."""
    return unicodedata.east_asian_width(character) == "W" or "\u0e00" <= character <= "\u0eff"
