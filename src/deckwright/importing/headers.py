"""Knows what the usual headers of a card table mean, in a few languages."""

from deckwright.game.design.motifs import words_of

# Of the words in a header, the first meaning here that has one wins: `Art notes` are notes.
_WORDS = {
    "notes": """note notes comment comments commentaire todo done status version js json url link links
        internal designer playtest est estimated efficiency ratio guid uuid layout notizen""",
    "back": "back verso reverse ruckseite",
    "credit": "artist illustrator credit credits author copyright",
    "picture": """image img art artwork picture pic illustration photo file filename bild imagen arte icon
        icone""",
    "flavour": "flavor flavour flavortext flavourtext quote lore snark fluff story citation ambiance zitat",
    "cost": "cost costs price mana manna cout prix kosten preis coste costo custo precio",
    "rules": """text rules rule effect effects ability abilities description desc body texte effet effets
        texto efecto effetto effekt beschreibung regeltext descripcion descricao question prompt content""",
    "small print": "rarity rarete set expansion edition number no nr code",
    "subtitle": "subtitle subtype subtypes traits trait tags keywords title",
    "kind": """kind type typ tipo category categorie kategorie categoria class classe faction suit element
        guild school family tribe house group deck""",
    "colour": "colour color couleur farbe colore",
}
_MEANINGS = {meaning: frozenset(words.split()) for meaning, words in _WORDS.items()}


def meaning_of(field: str) -> str:
    """One of the keys above, or nothing."""
    words = words_of(field)
    words += [word.removeprefix("card") for word in words]
    words += ["cost" for word in words if word.endswith("cost")]
    return next((meaning for meaning, known in _MEANINGS.items() if known.intersection(words)), "")


def is_plain_rules(field: str) -> bool:
    """Whether a header says only that it holds text, and so would make a poor label."""
    return set(words_of(field)) <= {"card", "column", *_MEANINGS["rules"]}
