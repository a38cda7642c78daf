"""Random claims about small random setups, against every deal that each setup can give."""

import random
from collections import Counter
from itertools import permutations

import pytest
import yaml
from support import write

from deckwright.findings import Problem
from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.rules.setup.dealer import Dealer

CARDS = [("sun", 1), ("sun", 1), ("sun", 2), ("moon", 1), ("moon", 1), ("moon", 2)]
KINDS = [{"suit": "sun"}, {"suit": "moon"}, {"rank": 2}, {"rank": 1}, {"suit": "sun", "rank": 2}, {}]
STACKS = ["deck", "row", "hands.1", "hands.2", "kept.1", "kept.2"]
GAME = {
    "format": 1,
    "players": 2,
    "suits": ["sun", "moon"],
    "ranks": {1: {"count": 2}, 2: {}},
    "cards": [{"each": {"suit": "all", "rank": "all"}}],
}


def matches(card, kind):
    return (kind.get("suit", card[0]), kind.get("rank", card[1])) == card


def random_steps(dice):
    steps = [{"gather": {"suit": suit}, "into": "deck"} for suit in ("sun", "moon")]
    steps += [{"deal": 0, "from": "deck", "to": name, "per": "player"} for name in ("hands", "kept")]
    steps.append({"deal": dice.randint(0, 2), "from": "deck", "to": "row"})
    for _ in range(dice.randint(2, 5)):
        source, target = dice.choice([("deck", "row"), ("deck", "row"), ("row", "deck")])
        choices = [
            {"shuffle": source},
            {"deal": dice.randint(1, 2), "from": source, "to": target, "under": dice.random() < 0.5},
            {"deal": 1, "from": source, "to": dice.choice(["hands", "kept"]), "per": "player"},
            {"gather": dice.choice(KINDS[:4]), "count": 1, "from": source, "into": target},
        ]
        steps += dice.choices(choices, [3, 2, 4, 1])
    return steps


def after(step, deal):
    """Every way that a step can go. A deal maps each stack to its cards, top first."""
    source, target = step.get("from"), step.get("to") or step.get("into")
    if "shuffle" in step:
        for order in set(permutations(deal[step["shuffle"]])):
            yield deal | {step["shuffle"]: order}
    elif "gather" in step and not source:
        for order in set(permutations(card for card in CARDS if matches(card, step["gather"]))):
            yield deal | {target: order + deal[target]}
    elif "gather" in step:
        for first, *rest in set(permutations(deal[source])):
            if matches(first, step["gather"]):
                yield deal | {source: tuple(rest), target: (first, *deal[target])}
    elif "per" in step:
        size = 2 * step["deal"]
        for order in set(permutations(deal[source][:size])):
            hands = {f"{target}.{at + 1}": order[at::2] + deal[f"{target}.{at + 1}"] for at in (0, 1)}
            yield deal | hands | {source: deal[source][size:]}
    else:
        top, rest = deal[source][: step["deal"]], deal[source][step["deal"] :]
        yield deal | {source: rest, target: deal[target] + top if step.get("under") else top + deal[target]}


def every_deal(steps):
    deals = {((),) * len(STACKS)}
    for step in steps:
        deals = {
            tuple(one.values()) for deal in deals for one in after(step, dict(zip(STACKS, deal, strict=True)))
        }
    unordered = {tuple(tuple(sorted(stack)) for stack in deal) for deal in deals}
    return [dict(zip(STACKS, deal, strict=True)) for deal in unordered]


def random_claim(dice):
    """Text that means the same to Jinja2 and to Python."""
    kinds = dice.sample(KINDS, 2)

    def count():
        kind = "".join(f", {field}={value!r}" for field, value in dice.choice(kinds).items())
        if dice.random() < 0.4:
            return f"count_each({dice.choice(['hands', 'hands', 'kept'])!r}{kind})"
        return f"count({dice.sample([*STACKS[:4], 'hands', 'kept'], dice.choice([1, 1, 2]))}{kind})"

    def comparison():
        side = count()
        for sign in dice.choices(["+", "-", "*", "//"], [8, 3, 1, 1], k=dice.choice([0, 0, 1, 1, 2])):
            side = f"({side} {sign} {count()})"
        if dice.random() < 0.1:
            side = f"2 // {side}"
        other = count() if dice.random() < 0.3 else dice.randint(0, 3)
        return f"{side} {dice.choice(['==', '!=', '<=', '>=', '<', '>'])} {other}"

    return f" {dice.choice(['and', 'or'])} ".join(comparison() for _ in range(dice.choice([1, 1, 2])))


def true_verdict(claim, deals):
    code = compile(claim, "claim", "eval")

    def holds(deal, player):
        def count(names, **kind):
            stacks = [deal[name] for name in STACKS if name in names or name.partition(".")[0] in names]
            return sum(matches(card, kind) for stack in stacks for card in stack)

        def count_each(name, **kind):
            return count([f"{name}.{player}"], **kind)

        return eval(code, {"count": count, "count_each": count_each})

    try:
        results = {min(holds(deal, 1), holds(deal, 2)) for deal in deals}
    except ZeroDivisionError:
        return "fault"
    return "depends" if len(results) == 2 else str(*results).lower()


def compare(seeds, root, load):
    """How often each true verdict met each of the prover's, and whether the setup searched a pile."""
    tally = Counter()
    for seed in seeds:
        dice = random.Random(seed)
        steps = random_steps(dice)
        write(root, {"cards/game.yaml": yaml.safe_dump(GAME | {"setup": steps}, sort_keys=False)})
        dealer = Dealer(RuleValues(load(root, root / "cards/game.yaml").game), {}, 2)
        if not dealer.run().complete or len(deals := every_deal(steps)) < 2:
            continue
        for _ in range(20):
            claim = random_claim(dice)
            try:
                verdict = dealer.prover.prove(
                    dealer.calculator.parse(claim, None), dealer.scope, None
                ).verdict
            except Problem as problem:
                assert "by zero" in problem.findings[0].summary
                verdict = "fault"
            truth = true_verdict(claim, deals)
            cautious = verdict == "fault" or (verdict == "depends" and truth != "fault")
            assert verdict == truth or cautious, (steps, claim)
            tally[truth, verdict, any("count" in step for step in steps)] += 1
    return tally


@pytest.mark.parametrize("batch", range(2))
def test_no_verdict_is_wrong_and_few_are_too_cautious(tmp_path, load, batch):
    tally = compare(range(40 * batch, 40 * batch + 40), tmp_path, load)
    assert all(tally[verdict, verdict, False] >= 10 for verdict in ("true", "false", "depends", "fault"))
    assert (
        sum(number for (truth, verdict, _), number in tally.items() if truth != verdict)
        <= 0.01 * tally.total()
    )
