format: 1
name: Hanabi
players: 2..5
suits: [white, red, blue, yellow, green]
ranks:
  1: {count: 3}
  2..4: {count: 2}
  5: {}
cards:
  - each: {suit: all, rank: all}
rules:
  hand: 5 if players <= 3 else 4
components:
  clue: {name: Clue token, count: 8}
  fuse: {name: Fuse token, count: 3}
setup:
  - {give: clue, count: 8}
  - {give: fuse, count: 3}
  - {gather: all, into: deck}
  - {shuffle: deck}
  - {deal: rules.hand, from: deck, to: hands, per: player}
claims:
  fifty: game.copies == 50
  perfect_score: total(select(rank=5)) == 25
