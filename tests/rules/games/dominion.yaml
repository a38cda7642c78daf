format: 1
name: Dominion
players: 2..4
cards:
  - {id: copper, count: 60}
  - {id: estate, count: 24}
  - {id: curse, count: 30}
setup:
  - {gather: {id: copper}, into: coppers}
  - {gather: {id: estate}, into: estates}
  - {gather: {id: curse}, count: 10 * (players - 1), into: curses}
  - {deal: 7, from: coppers, to: decks, per: player}
  - {deal: 3, from: estates, to: decks, per: player}
  - {shuffle: decks}
  - {deal: 5, from: decks, to: hands, per: player}
claims:
  opening: 2 <= count_each('hands', id='copper') <= 5
  seven_each: count_each('hands', id='copper') + count_each('decks', id='copper') == 7
