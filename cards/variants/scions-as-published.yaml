# The Scions of Amber with five slips of its published rules left in. It is meant to fail:
#   deckwright check cards/variants/scions-as-published.yaml
format: 1
extends: scions
name: The Scions of Amber, as published

roles:
  # 1. The rules count twelve Aces, in a deck of ten suits.
  lineage: {total: 12}
  # 2. In one place they call the Lineage cards Heroes, yet the factions' Heroes are resources.
  hero_lineage: {cards: {rank: hero, faction: [amber, chaos]}}

claims:
  # 3. Earth is dealt two resources from each pile, and is also said to get none.
  earth_gets_none:
    expect: count('stock.earth') == 0
    say: Earth is dealt no resources
  # 4. The worked example of an exchange.
  exchange_sum:
    expect: total(['clubs-jack', 'coins-1', 'flowers-2']) == 14
    say: a Jack, a 1 and a 2 add up to 14
  # 5. Rest speaks of a hand limit. Read as a cap, it bounds what a play can be worth.
  win_within_hand_limit:
    expect: best(rules.hand, role='resource') >= max(rules.objectives)
    say: a hand at the limit can meet the last objective
