# The Scions of Amber, played with cards of the Badger Deck, in an unofficial edition.
format: 1
extends: badger
name: The Scions of Amber
version: "1.0"
about:
  tagline: A game of hidden lineage and uneasy alliance
layout: scions/face.svg
back: scions/back.svg
box: scions/box.svg
manual: scions.md
players: 2..6

suits:
  spades: {faction: amber}
  clubs: {faction: amber}
  coins: {faction: amber}
  hearts: {faction: chaos}
  diamonds: {faction: chaos}
  flowers: {faction: chaos}
  pyramids: {faction: independent}
  bats: {faction: independent}
  stars: {faction: independent}
  moons: {faction: independent}

# `value` counts in plays and exchanges. `power` is a face card's score in a challenge, and its
# place in a straight.
ranks:
  fool: {value: 0, power: 0}
  jack: {value: 10, power: 10}
  princess: {value: 10, power: 11}
  queen: {value: 10, power: 12}
  king: {value: 10, power: 13}
  hero: {value: 10, power: 14}

cards:
  - each: {suit: all, rank: all}
  - {id: aid, name: Player aid, count: 6, layout: scions/aid.svg, back: scions/aid-back.svg}

edit:
  - {cards: {id: spades-monster}, set: {place: Castle of Amber}}
  - {cards: {id: hearts-monster}, set: {place: Courts of Chaos}}
  - {cards: {id: coins-0}, set: {place: Earth, faction: neutral}}
  - {cards: {suit: spades, rank: [castle, monster]}, set: {walk: Pattern}}
  - {cards: {suit: hearts, rank: [castle, monster]}, set: {walk: Logrus}}

roles:
  realm:
    cards: [{rank: castle}, {id: [spades-monster, hearts-monster, coins-0]}]
    total: 13
  lineage: {cards: {rank: ace}, total: 10}
  agenda:
    cards: {faction: [amber, chaos], rank: [wizard, sorceress]}
    total: 12
  resource:
    cards: {faction: [amber, chaos], rank: [1..9, jack, princess, queen, king, hero, fool]}
    total: 90
  aid: {name: Player aid, cards: {id: aid}}
unassigned: omit

rules:
  hand: 5 if players <= 4 else 4
  objectives: [15, 30, 45]   # the worth of the three plays, in order
  play_size: 2               # the fewest cards in a play
  stock: 4                   # resources at each realm
  start_power: 4
  min_power: 1
  max_power: 6
  achieve_cost: 1
  hellride_cost: 1           # power for each step after the first, unless a card is paid
  flight_steps: 2
  walk_look: 3               # cards seen after walking the Pattern or the Logrus
  walk_power: 2
  rest_power: 1
  rest_limit: 4              # resting raises power no higher
  independent_rest_power: 2

components:
  dice: {name: Six-sided die, plural: Six-sided dice, count: 6}
