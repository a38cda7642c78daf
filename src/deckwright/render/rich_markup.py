"""Turns rich text into the SVG that a `<text>` holds."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup, escape

from deckwright.findings import nearest, warning
from deckwright.game.vocabulary import Vocabulary
from deckwright.svg.draw.draw_log import DrawLog
from deckwright.svg.text.content import ALWAYS, BETWEEN_TEXTS, BETWEEN_WORDS, BREAK, ICON
from deckwright.text import rich_text
from deckwright.text.rich_text import RichToken

_LINE_END = re.compile(r"\r\n?")
_LIST_ITEM = re.compile(r" *(?:[-*•]|(\d{1,2}[.)])) +")
_RULE = re.compile(r" *(?:-{3,}|_{3,}) *")


@dataclass
class RichMarkup:
    """Writes one value. `reminders` adds those of its keywords, and without `colours` they have none."""

    icons: Collection[str]
    vocabulary: Vocabulary
    log: DrawLog
    reminders: bool = False
    colours: bool = True

    def lines(self, text: str) -> Markup:
        text = _LINE_END.sub("\n", text)
        from_first_word = text.lstrip("\n")
        before = _break(BETWEEN_TEXTS) * (len(text) - len(from_first_word))
        after = _break(BETWEEN_WORDS) * from_first_word.endswith("\n")
        return Markup(before + _break(ALWAYS).join(map(self._markup, self._lines(from_first_word))) + after)

    def paragraphs(self, text: str) -> Markup:
        """Each line is a paragraph, an item of a list, or a rule."""
        markup = []
        for line in filter(None, self._lines(text)):
            first, *rest = line
            if first.text == "*" and rest and rest[0].kind == "text":  # a star is a token by itself
                first, *rest = rest[0]._replace(text="*" + rest[0].text), *rest[1:]
            if not rest and _RULE.fullmatch(first.text):
                markup.append("<hr/>")
            elif first.kind == "text" and (item := _LIST_ITEM.match(first.text)):
                words = self._markup([first._replace(text=first.text[item.end() :]), *rest])
                markup.append(f'<p marker="{item[1] or "•"}">{words}</p>')
            else:
                markup.append(f"<p>{self._markup(line)}</p>")
        return Markup("".join(markup))

    def _lines(self, text: str) -> list[list[RichToken]]:
        lines: list[list[RichToken]] = [[]]
        for token in self._parsed(text):
            if token.kind == "break":
                lines.append([])
            else:
                lines[-1].append(token)
        reminded: set[str] = set()
        for line in lines if self.reminders else ():
            line += self._reminders(line, reminded)
        return lines

    def _parsed(self, text: str) -> list[RichToken]:
        tokens = rich_text.parse(text, self.icons, self.vocabulary)
        for token in tokens:
            if token.kind == "brackets" and (meant := nearest(token.text[1:-1].strip(), self.icons)):
                summary = f"`{token.text}` names no icon, and prints as text"
                hint = f"did you mean `[{meant}]`? To keep the brackets, write `\\{token.text}`"
                self.log.findings.append(warning("unknown-icon", summary, None, hint))
        self.log.findings += rich_text.check_styles(text, self.vocabulary)
        return tokens

    def _reminders(self, line: Sequence[RichToken], reminded: set[str]) -> list[RichToken]:
        """In brackets, for the keywords that this line is the first to use. Several are each named."""
        found = dict.fromkeys(token.keyword for token in line if token.keyword)
        keywords = [it for it in found if it.reminder and it.name not in reminded]
        reminded.update(keyword.name for keyword in keywords)
        tokens: list[RichToken] = []
        for keyword in keywords:
            lead = (" " if tokens else " (") + f"{keyword.name}: " * (len(keywords) > 1)
            tokens += [RichToken("text", lead), *self._parsed(" ".join(keyword.reminder.split()))]
        tokens += [RichToken("text", ")")] if tokens else []
        return [token._replace(italic=True) for token in tokens]

    def _markup(self, tokens: Iterable[RichToken]) -> str:
        markup = []
        for token in tokens:
            attributes = "".join(f' {name}="{escape(value)}"' for name, value in self._attributes(token))
            if token.kind == "break":
                markup.append(_break(ALWAYS))
            elif token.kind == "icon":
                markup.append(f'<tspan {ICON}="{escape(token.text)}"{attributes}/>')
            else:
                words = escape(token.text)
                markup.append(f"<tspan{attributes}>{words}</tspan>" if attributes else words)
        return "".join(markup)

    def _attributes(self, token: RichToken) -> Iterator[tuple[str, object]]:
        colour, weight, italic = token.style
        if colour and self.colours:
            yield "fill", colour
        if token.kind == "icon":
            return
        if token.bold or weight:
            yield "font-weight", "bold" if token.bold and (weight or 0) < 700 else weight
        if token.italic or italic is not None:
            yield "font-style", "italic" if token.italic or italic else "normal"


def _break(kind: str) -> str:
    return f'<tspan {BREAK}="{kind}"/>'
