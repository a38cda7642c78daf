"""Generated setups, dealt for real by a plain simulator that shares no code with the validator."""

import random
from collections import Counter

import pytest
import yaml
from support import write

from deckwright.rules.deal import sample
from deckwright.rules.dealer import Dealer
from deckwright.rules.lots import Effort, bounds
from deckwright.rules.values import rulebook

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
    for _ in range(dice.randint(2, 7)):
        made = sorted({step.get("into") or step.get("to") for step in steps} - {None})
        source, target, roll = dice.choice(made), dice.choice(PILES), dice.random()
        if roll < 0.25:
            steps.append({"shuffle": source})
        elif roll < 0.4:
            count = dice.choice([{}, {"count": 1}])
            steps.append({"gather": dice.choice(QUESTIONS), "from": source, "into": target, **count})
        else:
            per = dice.choice([{}, {}, {"per": "player"}, {"per": "player"}, {"per": dice.choice(made)}])
            amount = dice.choice([1, 1, 2, 3, "rest"])
            steps.append({"deal": amount, "from": source, "to": target, "under": dice.random() < 0.3, **per})
    return steps


def simulate(steps, dice):
    """Piles as {(per, number): cards}. Wherever the rules leave an order open, it is random."""
    piles = {}

    def mixed(cards):
        return dice.sample(cards, len(cards))

    def pool(name):
        if list(piles[name]) != [None]:
            piles[name] = {None: mixed([card for part in piles[name].values() for card in part])}
        return piles[name][None]

    def take(cards, number):
        if number > len(cards):
            raise RanOut
        return [cards.pop(0) for _ in range(number)]

    def put(step, key, cards):
        pile = piles.setdefault(step.get("to") or step["into"], {})
        if key is None and not any(pile.values()):
            pile.clear()
        pile[key] = pile.get(key, []) + cards if step.get("under") else cards + pile.get(key, [])

    for step in steps:
        if "shuffle" in step:
            piles[step["shuffle"]] = {key: mixed(cards) for key, cards in piles[step["shuffle"]].items()}
        elif "gather" in step:
            cards = pool(step["from"]) if "from" in step else list(CARDS)
            found = mixed([card for card in cards if matches(card, step["gather"])])
            found = take(found, step.get("count", len(found)))
            for card in found:
                cards.remove(card)
            dice.shuffle(cards)
            put(step, None, found)
        else:
            per, amount, source = step.get("per"), step["deal"], piles[step["from"]]
            number = PLAYERS if per == "player" else sum(map(len, piles[per].values())) if per else 1
            keys = [(per, one + 1) for one in range(number)] if per else [None]
            piles.setdefault(step["to"], {})
            if per and any(key and key[0] == per for key in source):
                for key in keys:
                    own = source.setdefault(key, [])
                    put(step, key, take(own, len(own) if amount == "rest" else amount))
            elif keys:
                cards = pool(step["from"])
                top = take(cards, len(cards) if amount == "rest" else amount * number)
                top = mixed(top) if number > 1 else top
                for seat, key in enumerate(keys):
                    put(step, key, top[seat::number])
    return piles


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
        dealer = Dealer(rulebook(tried.game), {}, PLAYERS)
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
        for name, pile in dealer.piles.items():
            for question in QUESTIONS:
                wanted = dealer.census.asked(question)
                low, high = bounds(pile.lots, wanted, Effort())
                seen = {
                    sum(matches(c, question) for part in deal[name].values() for c in part) for deal in deals
                }
                seen.add(sum(matches((card.suit, card.rank), question) for card in own[name].cards))
                assert low <= min(seen) <= max(seen) <= high, (steps, name, question)
                tally["uncertain"] += low < high
                tally["reached"] += low < high and (low, high) == (min(seen), max(seen))
                for part, lots in pile.parts.items():
                    low, high = bounds(lots, wanted, Effort())
                    key = tuple(part) if part.per else None
                    for deal in deals:
                        assert low <= sum(matches(card, question) for card in deal[name].get(key, [])) <= high
    # Bounds of "anything may happen" would pass all of the above, so most must be met by some deal.
    assert tally["short"] >= 10
    assert tally["reached"] >= 0.7 * tally["uncertain"] >= 50
