format: 1
name: Klondike
players: 1
suits: [clubs, diamonds, hearts, spades]
ranks: [ace, 2..10, jack, queen, king]
cards:
  - each: {suit: all, rank: all}
rules:
  columns: 7
setup:
  - {gather: all, into: deck}
  - {shuffle: deck}
  - {deal: part - 1, from: deck, to: hidden, per: rules.columns, face: down}
  - {deal: 1, from: deck, to: showing, per: rules.columns, face: up}
  - {deal: rest, from: deck, to: stock}
claims:
  last_column: count('hidden.7') == 6
