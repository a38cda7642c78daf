"""Turns words into the stock icon and the colour that they call to mind."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

# An icon, and the words besides its name that it stands for.
_WORDS = {
    "anchor": "harbour harbor port berth dock quay pirate sailor",
    "atom": "science research tech technology physics nuclear experiment lab",
    "axe": "barbarian berserker orc cleave chop rage raider",
    "ban": "cancel counter forbid prevent negate silence deny",
    "bolt": "energy lightning thunder storm shock instant action stamina electric charge haste ap",
    "book": "knowledge lore study tome library wisdom skill scholar school lesson intelligence rule regle",
    "boot": "move movement speed step run dash travel march kick flee agility scout",
    "bow": "archer ranged ranger hunter hunt shot volley",
    "burst": "damage dmg event evenement ereignis evento blast explosion bomb smash crush hit impact",
    "castle": "fort fortress keep tower wall building structure city citadel palace construction",
    "chest": "treasure loot item objet equipment supply reward relic artifact artefact",
    "clock": "time duration dur delay wait era year",
    "coin": "gold money cash price cost cout kosten coste costo credit wealth tax bank merchant buy income",
    "compass": "explore quest journey map location place land region mission adventure expedition",
    "crown": "king queen lord leader noble royal prince princess boss commander emperor president roi",
    "cube": "resource cargo goods material crate metal iron",
    "cycle": "recycle repeat reroll refresh shuffle convert return",
    "die": "dice roll luck chance gamble random fortune",
    "drop": "blue water mana manna oil rain blood tear eau wasser agua",
    "eye": "see look spy watch reveal vision scry seer oracle sight search secret",
    "flag": "faction banner army rally war territory claim objective goal influence",
    "flame": "red fire burn blaze ember inferno heat dragon torch hot lava volcano feu feuer fuego",
    "gear": "machine engine robot mech device upgrade factory repair industry engineer",
    "gem": "crystal jewel ruby emerald sapphire",
    "hammer": "build forge smith craft tool work worker",
    "hand": "grab steal take punch fist touch",
    "heart": "health hp life heal love vie leben vida healer",
    "helmet": "warrior knight soldier hero guard unit fighter champion military captain",
    "hourglass": "slow age patience phase",
    "house": "home village town farm inn tavern room shop",
    "key": "unlock door gate",
    "leaf": "green nature plant herb grow growth seed vine druid flower root flora meadow",
    "lighthouse": "beacon haven",
    "lock": "trap prison chain bind",
    "mask": "trick rogue thief disguise bluff jester traitor illusion",
    "moon": "purple night dark shadow dream sleep omen",
    "mountain": "peak hill earth cliff giant cave",
    "paw": "creature beast animal wolf bear cat dog lion monster fauna",
    "people": "player population crowd team ally friend citizen vote voix guild council",
    "person": "character personnage minion follower role human",
    "plus": "bonus buff boost aid medic",
    "potion": "elixir alchemy alchemist brew acid drink flask",
    "question": "mystery riddle quiz unknown trivia",
    "rocket": "space launch orbit missile",
    "scales": "law justice judge trade market balance court",
    "scroll": "contract letter decree treaty policy recipe plan",
    "shield": "defence defense defend def armour armor block protect toughness barrier resistance ward",
    "ship": "boat sail navy fleet vessel",
    "skull": "black death dead undead curse poison enemy zombie kill ghost demon assassin doom bone",
    "snowflake": "ice frost cold snow winter freeze",
    "sparkle": "magic special enchantment charm blessing miracle status",
    "speech": "talk say word story rumour rumor diplomacy social",
    "star": "point vp victory score value fame prestige glory level xp",
    "stone": "rock ore brick golem mine quarry",
    "sun": "white yellow day light dawn holy radiant summer",
    "swap": "exchange switch barter",
    "sword": "attack atk att strength power force weapon blade strike slash melee dagger attaque angriff",
    "swords": "battle combat fight duel clash",
    "target": "range aim accuracy sniper",
    "tree": "forest grove oak pine",
    "trophy": "cup chalice win prize award achievement",
    "turn": "tap exhaust reaction",
    "wand": "spell sorcery wizard mage witch sorcerer arcane ritual sort zauber",
    "wave": "sea ocean river tide flood lake",
    "wheat": "food grain harvest crop bread",
    "wind": "air gust gale breeze weather",
    "wing": "fly flying bird angel eagle feather",
    "wood": "log lumber timber",
}
_ICON_OF = {word: icon for icon, words in _WORDS.items() for word in (icon, *words.split())}
_ICON_OF |= {name: name for name in ("arrow", "club", "diamond", "discard", "draw", "spade")}
_EVERYDAY = re.compile(r"(player|turn|hand|draw|discard|take|place|look|target|return|action|time|keep)\w*")
_LONG_WORDS = [word for word in _ICON_OF if len(word) > 4 or word in ("fire", "wolf", "moon", "star")]

# Each is dark enough for white lettering. Kinds take them in this order.
PALETTE = {
    "blue": "#235d8f", "red": "#a8322d", "green": "#2f7048", "purple": "#63428f", "orange": "#b5591c",
    "teal": "#17727a", "pink": "#a23a6c", "gold": "#a3690c", "grey": "#525d6b", "brown": "#74502f",
    "olive": "#5f6e22", "indigo": "#3b418f",
}  # fmt: skip
_OTHER_COLOURS = {"yellow": "#c99a12", "black": "#26262e", "white": "#cfc8b6", "gray": PALETTE["grey"]}
_OTHER_COLOURS |= {"violet": PALETTE["purple"], "cyan": PALETTE["teal"]}
_ICONS_BY_COLOUR = {
    "red": "flame sword swords heart burst axe",
    "blue": "drop wave shield ship snowflake anchor",
    "green": "leaf tree paw bow",
    "purple": "wand moon skull mask sparkle eye",
    "orange": "bolt hammer lighthouse",
    "gold": "coin crown sun wheat trophy",
    "grey": "gear stone lock",
    "brown": "chest wood mountain",
}
_COLOUR_OF = {icon: PALETTE[name] for name, icons in _ICONS_BY_COLOUR.items() for icon in icons.split()}
# For kinds whose names suggest nothing: the shapes that are easiest to tell apart in one ink.
_PLAIN_SYMBOLS = """star diamond moon sun leaf flame drop bolt crown gem shield key anchor eye gear wing
    mountain snowflake spade club flag tree wave cube"""


class KindLook(NamedTuple):
    """What tells one kind of card from another. Either may be left empty, to be chosen."""

    colour: str = ""
    symbol: str = ""  # an icon's name


def words_of(text: str) -> list[str]:
    """In lower case and without accents; `MaxHealth` is two."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    letters = (char for char in unicodedata.normalize("NFKD", text) if not unicodedata.combining(char))
    return re.findall(r"[^\W\d_]+", "".join(letters).casefold())


def icon_for(text: str, last: bool = True) -> str:
    """The icon for the last word that has one, as a name ends with its noun; or else for the first."""
    words = words_of(text)[:: -1 if last else 1]
    for word in words:
        for form in (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)):
            if form in _ICON_OF:
                return _ICON_OF[form]
    starts = (_ICON_OF[start] for word in words[:6] for start in _LONG_WORDS if word.startswith(start))
    return next(starts, "")


def icon_for_rules(text: str) -> str:
    """As `icon_for`, without the words that nearly every card's rules have."""
    return icon_for(" ".join(word for word in words_of(text) if not _EVERYDAY.fullmatch(word)), last=False)


def icon_named(word: str) -> str:
    """The icon for exactly this word."""
    return _ICON_OF.get(word.casefold(), "")


def colour_in(text: str) -> str:
    """`#c33` or `Red` as a colour of six digits. Empty for anything else."""
    if digits := re.fullmatch(r"#([0-9a-fA-F]{3}|[0-9a-fA-F]{6})", text):
        return "#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1]).lower()
    return (PALETTE | _OTHER_COLOURS).get(text.casefold(), "")


def darkened(colour: str) -> str:
    """The colour, as much darker as it must be to carry white lettering."""
    red, green, blue = bytes.fromhex(colour_in(colour)[1:])
    share = min(1.0, 118 / max(0.3 * red + 0.59 * green + 0.11 * blue, 1))
    return "#" + bytes(round(level * share) for level in (red, green, blue)).hex()


def choose_looks(kinds: Iterable[str], given: Mapping[str, KindLook]) -> dict[str, KindLook]:
    """A colour and a symbol for each kind, and no two alike while there are enough."""
    wanted = {kind: given.get(kind, KindLook()) for kind in kinds}
    suggested = {kind: icon_for(kind) for kind in wanted}
    symbols = _shared_out({kind: it.symbol for kind, it in wanted.items()}, suggested, _PLAIN_SYMBOLS.split())
    colours = _shared_out(
        {kind: look.colour or colour_in(kind) for kind, look in wanted.items()},
        {kind: _COLOUR_OF.get(symbol, "") for kind, symbol in symbols.items()},
        list(PALETTE.values()),
    )
    return {kind: KindLook(colours[kind], symbols[kind]) for kind in wanted}


def _shared_out(fixed: Mapping[str, str], suggested: Mapping[str, str], supply: list[str]) -> dict[str, str]:
    chosen = {kind: value for kind, value in fixed.items() if value}
    taken = set(chosen.values())
    for kind, value in suggested.items():
        if kind not in chosen and value and value not in taken:
            chosen[kind] = value
            taken.add(value)
    free = [value for value in supply if value not in taken] or supply
    rest = [kind for kind in fixed if kind not in chosen]
    return chosen | {kind: free[place % len(free)] for place, kind in enumerate(rest)}
