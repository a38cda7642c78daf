format: 1
name: Kept
version: "0.2"
layout: face.svg
back: back.svg
manual: game.md
players: 2..3
icons: {star: star.svg}
cards:
  - {name: Épée, text: "Gain **two** [star], then *pass* to the player on your left.", count: 4}
  - {name: Salt & Iron, text: Draw a card., count: 2}
roles:
  goods: {cards: {count: 2..4}}
components:
  coin: {count: 6, shape: round, size: 1in, layout: coin.svg}
rules: {hand: 3 if players == 2 else 2}
setup:
  - {gather: all, into: deck}
  - {deal: rules.hand, from: deck, to: hands, per: player}
