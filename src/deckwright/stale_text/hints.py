"""Turns an old name or number into a warning that says what to write in its place."""

from deckwright.findings import Finding, Location, listing, shortened, warning
from deckwright.releases.facts import FactKey
from deckwright.stale_text.changed_numbers import OldNumber, Quantity
from deckwright.stale_text.old_names import OldName
from deckwright.stale_text.passages import Passage

_FOLLOWS = "so that it follows the game file"


def of_name(old: OldName, typed: str, passage: Passage, where: Location) -> Finding:
    kind, id = old.key
    thing = "the game" if kind == "game" else f"the {kind} `{id}`"
    if not old.new:
        summary, hint = f"{thing} is no longer in the game", "take it out, or name what has replaced it"
    else:
        change = f"{thing} is now called" if old.field == "name" else f"the `{old.field}` of {thing} is now"
        summary = f"{change} `{shortened(old.new)}`"
        hint = _write(_field(old.key, old.field, passage), f"`{old.new}`", passage)
    detail = f"it was `{old.text}` in {old.origin}" if old.origin else f"its id is `{id}`"
    summary = f"this still says `{typed}`, but {summary}"
    return warning("stale-text", summary, where, hint, detail=detail, card=passage.card)


def of_number(old: OldNumber, typed: str, passage: Passage, where: Location) -> Finding:
    now = old.now
    values = [_range(value, now.upper) for value in dict.fromkeys(now.values.values())]
    summary = f"this still says `{typed}`, but {_what(now)} now {listing(values, last='or')}"
    expression = _number(now, passage)
    if expression and not typed[0].isdigit() and passage.kind == "manual" and len(values) == 1:
        expression = expression.replace(" }}", " | words }}")
    detail = f"it was {_range(old.value, old.upper)} in {old.origin}"
    hint = _write(expression, listing(values, last="or"), passage)
    return warning("stale-text", summary, where, hint, detail=detail, card=passage.card)


def _write(expression: str, value: str, passage: Passage) -> str:
    if expression and passage.kind != "field":
        return f"write `{expression}`, {_FOLLOWS}"
    if expression and passage.card:
        return f"write {value}, or let an edit `compute` this field with `{expression.strip('{ }')}`"
    return f"write {value}"


def _range(value: float, upper: float | None) -> str:
    return f"{value:.12g}" if upper is None else f"{value:.12g} to {upper:.12g}"


def _what(quantity: Quantity) -> str:
    kind, id = quantity.key
    field = "".join(quantity.path[:1])
    match kind:
        case "rule":
            return f"that number of the rule `{id}` is" if quantity.path else f"the rule `{id}` is"
        case "step":
            return "this step's amount is"
        case "pile":
            return f"the size of the pile `{id}` is"
        case "total":
            return f"the number of cards with the role `{id}` is"
        case "ranks":
            return f"the numbers of the role `{id}` are" if id else "the numbered `ranks` are"
        case "game":
            names = {"copies": "the number of `cards` is", "max_players": "the most `players` is"}
            return names.get(field, f"`{field}` is")
    return f"the `{field}` of the {kind} `{id}` is"


def _number(quantity: Quantity, passage: Passage) -> str:
    """What prints the quantity in this kind of passage, if anything does."""
    kind, id = quantity.key
    field = "".join(quantity.path[:1])
    varies = len(set(quantity.values.values())) > 1
    seats, within = next(iter(quantity.values)), "".join(map(_key, quantity.path))
    match kind, passage.kind:
        case ("rule" | "pile", "manual") if varies and not within:
            return f"{{{{ by_players('{id}') }}}}"
        case "rule", _:
            at = f".at({seats})" if varies and passage.kind != "say" else ""
            return f"{{{{ rules{at}{_key(id)}{within} }}}}"
        case "step", _:
            return "{{ n }}"
        case "pile", "manual":
            return f"{{{{ piles({'' if seats == 'any' else seats}){_key(id)} }}}}"
        case "pile", "say":
            return f"{{{{ piles{_key(id)} }}}}"
        case "total", "layout":
            return f"{{{{ game.cards | selectattr('role', 'eq', '{id}') | sum(attribute='count') }}}}"
        case "total", _:
            return f"{{{{ copies(role='{id}') }}}}"
        case "ranks", "manual":
            cards = f"select(role='{id}')" if id else "game.cards"
            return f"{{{{ {cards} | map(attribute='rank') | select('number') | unique | sort | spans }}}}"
        case "game", _ if field == "players":
            return "{{ game.min_players }} to {{ game.max_players }}"
        case "game", _:
            return f"{{{{ game.{field} }}}}"
        case "component", "manual" | "say" if field == "count":
            return f"{{{{ supply{_key(id)} }}}}"
    return "" if kind == "component" and field == "count" else _field(quantity.key, field, passage)


def _field(key: FactKey, field: str, passage: Passage) -> str:
    kind, id = key
    records = {"game": "game", "component": f"game.components{_key(id)}", "card": f"card('{id}')"}
    records |= {name: f"{name}s{_key(id)}" for name in ("suit", "rank", "role")}
    if passage.kind == "layout":
        records["card"] = f"(game.cards | selectattr('id', 'eq', '{id}') | first)"
    if passage.about == key and kind == "card":
        records["card"] = "card"
    return f"{{{{ {records[kind]}.{field} }}}}" if kind in records else ""


def _key(key: str) -> str:
    return f".{key}" if key.isidentifier() else f"[{key}]" if key.isdecimal() else f"['{key}']"
