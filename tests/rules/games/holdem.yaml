format: 1
name: Texas hold 'em
players: 2..10
suits: [clubs, diamonds, hearts, spades]
ranks: [2..10, jack, queen, king, ace]
cards:
  - each: {suit: all, rank: all}
components:
  button: {name: Dealer button}
  chips: {name: Chip, count: 500}
setup:
  - {give: button}
  - {give: chips, count: 50, per: player}
  - {gather: all, into: deck}
  - {shuffle: deck}
  - {deal: 2, from: deck, to: hands, per: player}
  - {deal: 1, from: deck, to: burn}
  - {deal: 3, from: deck, to: board, face: up}
  - {deal: 1, from: deck, to: burn}
  - {deal: 1, from: deck, to: board}
  - {deal: 1, from: deck, to: burn}
  - {deal: 1, from: deck, to: board}
claims:
  four_aces: count(['deck', 'hands', 'burn', 'board'], rank='ace') == 4
  at_most_a_pair: count_each('hands', rank='ace') <= 2
