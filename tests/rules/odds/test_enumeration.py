"""Random questions about small random setups, against the chance of every deal that each can give."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations

import yaml
from support import write

from deckwright import load
from deckwright.rules.analysis import odds_of

CARDS = [("sun", 1), ("sun", 1), ("sun", 2), ("moon", 1), ("moon", 2), ("moon", 3)]
KINDS = [{"suit": "sun"}, {"suit": "moon"}, {"rank": 2}, {"rank": 1}, {"suit": "sun", "rank": 2}, {}]
STACKS = ["box", "deck", "row", "hands.1", "hands.2", "kept.1", "kept.2"]
BOXED = dict.fromkeys(STACKS, ()) | {"box": tuple(CARDS)}
GAME = {
    "format": 1,
    "players": 2,
    "suits": ["sun", "moon"],
    "ranks": [1, 2, 3],
    "cards": [{"name": f"c{at}", "suit": suit, "rank": rank} for at, (suit, rank) in enumerate(CARDS)],
}


def matches(card, kind):
    return (kind.get("suit", card[0]), kind.get("rank", card[1])) == card


def random_steps(dice):
    steps = dice.choice(
        [
            [{"gather": {}, "into": "deck"}, {"shuffle": "deck"}],
            [{"gather": {"suit": suit}, "into": "deck"} for suit in ("sun", "moon")],
            [{"gather": {"rank": 1}, "count": 2, "into": "deck"}, {"gather": {}, "count": 3, "into": "deck"}],
        ]
    )
    steps += [{"deal": 0, "from": "deck", "to": name, "per": "player"} for name in ("hands", "kept")]
    steps.append({"deal": dice.randint(0, 2), "from": "deck", "to": "row"})
    deals = every_deal(steps)
    for _ in range(dice.randint(3, 6)):
        source, target = dice.choice([("deck", "row"), ("deck", "row"), ("row", "deck")])
        choices = [
            {"shuffle": source},
            {"deal": dice.randint(1, 2), "from": source, "to": target, "under": dice.random() < 0.5},
            {"deal": 1, "from": source, "to": dice.choice(["hands", "hands", "kept"]), "per": "player"},
            {"gather": dice.choice(KINDS[:4]), "count": 1, "from": source, "into": target},
        ]
        (step,) = dice.choices(choices, [3, 2, 4, 4])
        needs = step.get("deal", 1) * (2 if "per" in step else 1)
        if all(sum(matches(it, step.get("gather", {})) for it in deal[source]) >= needs for deal, _ in deals):
            steps.append(step)
            deals = every_deal([step], deals)
    return steps, deals


def after(step, deal):
    """Equally likely ways that a step can go. Whatever it leaves open is decided at random."""
    source, target = step.get("from", "box"), step.get("to") or step.get("into")
    if "shuffle" in step:
        return [deal | {step["shuffle"]: order} for order in orders_of(tuple(sorted(deal[step["shuffle"]])))]
    if "gather" in step:
        size = step.get("count") or sum(matches(card, step["gather"]) for card in deal[source])
        orders = [
            it
            for it in orders_of(tuple(sorted(deal[source])))
            if all(matches(c, step["gather"]) for c in it[:size])
        ]
        keep = (lambda rest: tuple(sorted(rest))) if source == "box" else tuple
        return [deal | {source: keep(order[size:]), target: order[:size] + deal[target]} for order in orders]
    if "per" in step:
        size, hands = 2 * step["deal"], (f"{target}.1", f"{target}.2")
        return [
            deal
            | {source: deal[source][size:]}
            | {it: order[at::2] + deal[it] for at, it in enumerate(hands)}
            for order in orders_of(tuple(sorted(deal[source][:size])))
        ]
    top, rest = deal[source][: step["deal"]], deal[source][step["deal"] :]
    return [deal | {source: rest, target: deal[target] + top if step.get("under") else top + deal[target]}]


def every_deal(steps, deals=((BOXED, Fraction(1)),)):
    """Each deal that the steps can give, with its chance."""
    for step in steps:
        chances = Counter()
        for deal, chance in deals:
            for one in (ways := after(step, deal)):
                chances[tuple(one.values())] += chance / len(ways)
        deals = [(dict(zip(STACKS, deal, strict=True)), chance) for deal, chance in chances.items()]
    return deals


@cache
def orders_of(cards):
    return sorted(set(permutations(cards)))


def random_question(dice):
    """Text that means the same to Jinja2 and to Python."""

    def pile():
        name = repr(dice.choice(["deck", "deck", "row", "hands.1", "kept.2"]))
        each = f"each({dice.choice(['hands', 'hands', 'kept'])!r})"
        return dice.choice(
            [name, name, "'hands'", f"top({name}, {dice.randint(1, 3)})", each, f"top({each}, 1)"]
        )

    def number():
        piles = pile() if dice.random() < 0.5 else f"[{pile()}, {pile()}]"
        kind = "".join(f", {field}={value!r}" for field, value in dice.choice(KINDS).items())
        others = ["total_in(@)", "sets(@, 2)", "largest_set(@, 'suit')", "longest_run(@)"]
        others += ["longest_run(@, 'rank', 'suit')", f"total_in(@, 'value'{kind})"]
        return (f"count(@{kind})" if dice.random() < 0.5 else dice.choice(others)).replace("@", piles)

    def comparison():
        other = number() if dice.random() < 0.3 else dice.randint(0, 2)
        return f"{number()} {dice.choice(['==', '!=', '<=', '>=', '<', '>'])} {other}"

    if dice.random() < 0.4:
        return f" {dice.choice('+-*')} ".join(number() for _ in range(dice.randint(1, 2)))
    return f" {dice.choice(['and', 'or'])} ".join(comparison() for _ in range(dice.randint(1, 2)))


def value_in(deal, player, code):
    def places(piles):
        if isinstance(piles, list):
            return {place for one in piles for place in places(one)}
        if isinstance(piles, set):
            return piles
        names = [name for name in STACKS if piles in (name, name.partition(".")[0])]
        return {(name, at) for name in names for at in range(len(deal[name]))}

    def cards(piles, kind=None):
        return [deal[name][at] for name, at in places(piles) if matches(deal[name][at], kind or {})]

    def sizes(piles, field="rank"):
        return Counter(card[field == "rank"] for card in cards(piles)).values()

    def longest_run(piles, field="rank", same=None):
        held = {(suit if same else "", rank) for suit, rank in cards(piles)}
        runs = (
            n for n in (1, 2, 3) for suit, rank in held if all((suit, rank + it) in held for it in range(n))
        )
        return max(runs, default=0)

    functions = {
        "each": lambda name: f"{name}.{player}",
        "top": lambda name, size: {place for place in places(name) if place[1] < size},
        "count": lambda piles, **kind: len(cards(piles, kind)),
        "total_in": lambda piles, field="value", **kind: sum(rank for _, rank in cards(piles, kind)),
        "sets": lambda piles, size: sum(it >= size for it in sizes(piles)),
        "largest_set": lambda piles, field: max(sizes(piles, field), default=0),
        "longest_run": longest_run,
    }
    return eval(code, functions)


def true_shares(question, deals):
    code, shares = compile(question, "question", "eval"), Counter()
    for deal, chance in deals:
        values = [value_in(deal, player, code) for player in (1, 2)]
        for value in [all(values)] * 2 if isinstance(values[0], bool) else values:
            shares[value] += chance / 2
    return dict(shares)


def cases(seeds, root, questions):
    """Each question's odds, with its true shares."""
    for seed in seeds:
        dice = random.Random(seed)
        steps, deals = random_steps(dice)
        write(root, {"cards/game.yaml": yaml.safe_dump(GAME | {"setup": steps}, sort_keys=False)})
        game_odds = odds_of(load("game", root=root))
        if game_odds.ask("1").findings:
            continue
        for question in (random_question(dice) for _ in range(questions)):
            yield game_odds.ask(question).odds[2], true_shares(question, deals), (steps, question)


def test_exact_odds_are_those_of_all_the_deals(tmp_path):
    uncertain = Counter()
    for odds, truth, (steps, question) in cases(range(25), tmp_path, 8):
        assert (odds.exact, odds.shares) == (True, truth), (steps, question)
        uncertain[any("gather" in step and "from" in step for step in steps)] += len(truth) > 1
    assert min(uncertain[True], uncertain[False]) >= 20


def test_estimates_say_so_and_keep_within_their_margins(tmp_path, monkeypatch):
    monkeypatch.setattr("deckwright.limits.EXACT_WORK", 0)
    monkeypatch.setattr("deckwright.limits.DEALS", 1000)
    misses = []
    for odds, truth, case in cases(range(100, 112), tmp_path, 8):
        assert not odds.exact and odds.shares.keys() <= truth.keys(), case
        if len(truth) > 1:
            misses.append(abs(odds.mean - sum(value * share for value, share in truth.items())) / odds.margin)
    assert len(misses) >= 20 and max(misses) < 2 and sum(miss > 1 for miss in misses) <= 0.1 * len(misses)
