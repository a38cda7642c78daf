format: 1
name: Exploding Kittens
players: 2..5
cards:
  - {id: kitten, count: 4}
  - {id: defuse, count: 6}
  - {id: nope, count: 5}
  - {id: other, count: 41}
setup:
  - {gather: {id: [nope, other]}, into: deck}
  - {shuffle: deck}
  - {deal: 7, from: deck, to: hands, per: player}
  - {gather: {id: defuse}, count: players, into: defuses}
  - {deal: 1, from: defuses, to: hands, per: player}
  - {gather: {id: defuse}, count: "min(2, 6 - players)", into: deck}
  - {gather: {id: kitten}, count: players - 1, into: deck}
  - {gather: {id: [kitten, defuse]}, into: out}
  - {shuffle: deck}
claims:
  one_defuse_each: count_each('hands', id='defuse') == 1
  one_survivor: count('deck', id='kitten') == players - 1
