"""Generated setups, dealt for real by a plain simulator that shares no code with the validator."""

import random
from collections import Counter

import pytest
import yaml
from support import write

from deckwright.rules.expressions.rule_values import RuleValues
from deckwright.rules.proof.card_flow import WorkLimit, bounds
from deckwright.rules.report.sample_deal import sample
from deckwright.rules.setup.dealer import Dealer

SUITS = ["sun", "moon", "star"]
PILES = ["a", "b", "c", "d"]
CARDS = [(suit, rank) for suit in SUITS for rank in (1, 1, 2, 3)]
QUESTIONS = [{"suit": suit} for suit in SUITS] + [{"rank": 1}, {"suit": "sun", "rank": 3}]
PLAYERS = 2


class RanOut(Exception):
    pass


def matches(card, question):
    return question.get("suit", card[0]) == card[0] and question.get("rank", card[1]) == card[1]


def generate(dice):
    steps = [{"gather": {"suit": suit}, "into": dice.choice(PILES[:2])} for suit in SUITS]
    if dice.random() < 0.3:  # some of a suit first, so that its own step takes what is left
        steps.insert(0, {"gather": {"suit": "sun"}, "count": dice.randint(1, 3), "into": "c"})
    for _ in range(dice.randint(2, 7)):
        made = sorted({step.get("into") or step.get("to") for step in steps} - {None})
        source, target, roll = dice.choice(made), dice.choice(PILES), dice.random()
        if roll < 0.25:
            steps.append({"shuffle": source})
        elif roll < 0.4:
            count = dice.choice([{}, {"count": 1}])
            steps.append({"gather": dice.choice(QUESTIONS), "from": source, "into": target, **count})
        else:
            per = dice.choice(
                [{}, {}, {"per": "player"}, {"per": "player"}, {"per": dice.choice([*made, 2, 3])}]
            )
            amount = dice.choice([1, 1, 2, 3, "rest"])
            steps.append({"deal": amount, "from": source, "to": target, "under": dice.random() < 0.3, **per})
    return steps


def simulate(steps, dice):
    """Piles as {(per, number): cards}. Wherever the rules leave an order open, it is random."""
    piles, box = {}, list(CARDS)

    def mixed(cards):
        return dice.sample(cards, len(cards))

    def pool(name):
        if list(piles[name]) != [None]:
            cards = [card for part in piles[name].values() for card in part]
            numbered = all(key and key[0] == "number" for key in piles[name])
            piles[name] = {None: cards if numbered else mixed(cards)}
        return piles[name][None]

    def take(cards, number):
        if number > len(cards):
            raise RanOut
        return [cards.pop(0) for _ in range(number)]

    def put(step, packets):
        pile = piles.setdefault(step.get("to") or step["into"], {})
        (per,) = {key and key[0] for key in packets}
        held = {key and key[0] for key, cards in pile.items() if cards}
        for key in [] if held else list(pile):
            if (key and key[0]) != per or per == "number":
                del pile[key]
        for key, cards in packets.items() if not held or per in held or any(packets.values()) else ():
            pile[key] = pile.get(key, []) + cards if step.get("under") else cards + pile.get(key, [])

    for step in steps:
        if "shuffle" in step:
            piles[step["shuffle"]] = {key: mixed(cards) for key, cards in piles[step["shuffle"]].items()}
        elif "gather" in step:
            cards = pool(step["from"]) if "from" in step else box
            found = mixed([card for card in cards if matches(card, step["gather"])])
            found = take(found, step.get("count", len(found)))
            for card in found:
                cards.remove(card)
            dice.shuffle(cards)
            put(step, {None: found})
        else:
            per, amount, source = step.get("per"), step["deal"], piles[step["from"]]
            if isinstance(per, int):
                per, number = "number", per
            else:
                number = PLAYERS if per == "player" else sum(map(len, piles[per].values())) if per else 1
            keys = [(per, one + 1) for one in range(number)] if per else [None]
            own = [key for key in source if key and key[0] == per]
            piles.setdefault(step["to"], {})
            if keys and own and (per != "number" or own == keys):
                stacks = {key: source.setdefault(key, []) for key in keys}
                put(
                    step,
                    {key: take(one, len(one) if amount == "rest" else amount) for key, one in stacks.items()},
                )
            elif keys:
                cards = pool(step["from"])
                top = take(cards, len(cards) if amount == "rest" else amount * number)
                top = mixed(top) if number > 1 else top
                put(step, {key: top[seat::number] for seat, key in enumerate(keys)})
    return piles


def check_a_sum(dealer, deals, dice):
    """No sum of counts that a real deal shows may be called impossible. True if the sum varies."""
    terms = [(dice.choice(list(dealer.piles)), dice.choice(QUESTIONS[:3])) for _ in range(3)]
    text = " + ".join(f"count('{name}', suit='{question['suit']}')" for name, question in terms)
    seen = {
        sum(
            matches(card, question)
            for name, question in terms
            for part in deal[name].values()
            for card in part
        )
        for deal in deals
    }
    for value in seen:
        for sign, impossible in (("==", "false"), ("!=", "true")):
            expression = dealer.calculator.parse(f"{text} {sign} {value}", None)
            assert dealer.prover.prove(expression, dealer.scope, None).verdict != impossible, text
    return len(seen) > 1


@pytest.mark.parametrize("batch", range(4))
def test_what_the_validator_calls_certain_is_true_of_real_deals(tmp_path, load, batch):
    tally = Counter()
    for seed in range(100 * batch, 100 * batch + 100):
        dice = random.Random(seed)
        steps = generate(dice)
        deck = {"suits": SUITS, "ranks": {1: {"count": 2}, 2: {}, 3: {}}}
        file = {"format": 1, "players": PLAYERS, **deck, "cards": [{"each": {"suit": "all", "rank": "all"}}]}
        write(tmp_path, {"cards/game.yaml": yaml.safe_dump(file | {"setup": steps}, sort_keys=False)})
        tried = load(tmp_path, tmp_path / "cards/game.yaml")
        dealer = Dealer(RuleValues(tried.game), {}, PLAYERS)
        if not dealer.run().complete:
            if "pile-runs-out" in tried.codes:
                tally["short"] += 1
                with pytest.raises(RanOut):
                    simulate(steps, dice)
            continue
        deals = [simulate(steps, dice) for _ in range(60)]
        own = sample(tried.game, PLAYERS, seed).piles
        assert Counter((card.suit, card.rank) for pile in own.values() for card in pile.cards) == Counter(
            CARDS
        )
        for deal in deals:
            cards = {name: [card for part in pile.values() for card in part] for name, pile in deal.items()}
            assert {name: len(held) for name, held in cards.items()} == tried.piles(PLAYERS), steps
            assert Counter(card for held in cards.values() for card in held) == Counter(CARDS)
        tally["joint"] += sum(check_a_sum(dealer, deals, dice) for _ in range(5))
        for name, pile in dealer.piles.items():
            for question in QUESTIONS:
                wanted = dealer.card_sets.asked(question)
                low, high = bounds(pile.packets, wanted, WorkLimit())
                seen = {
                    sum(matches(c, question) for part in deal[name].values() for c in part) for deal in deals
                }
                seen.add(sum(matches((card.suit, card.rank), question) for card in own[name].cards))
                assert low <= min(seen) <= max(seen) <= high, (steps, name, question)
                tally["uncertain"] += low < high
                tally["reached"] += low < high and (low, high) == (min(seen), max(seen))
                for part, packets in pile.parts.items():
                    low, high = bounds(packets, wanted, WorkLimit())
                    key = part.per and (part.per.replace("part", "number"), part.key)
                    for deal in deals:
                        assert low <= sum(matches(card, question) for card in deal[name].get(key, [])) <= high
    # Bounds of "anything may happen" would pass all of the above, so most must be met by some deal.
    assert tally["short"] >= 10 <= tally["joint"]
    assert tally["reached"] >= 0.7 * tally["uncertain"] >= 50
