# The Badger Deck, a general-purpose deck designed by Dennis Bennett, in an unofficial edition.
format: 1
name: The Badger Deck
version: "1.0"
about:
  tagline: Ten suits for any game
  credit: The Badger Deck was designed and illustrated by Dennis Bennett. This edition is unofficial, with its own art.
size: poker
layout: badger/face.svg
back: badger/back.svg
manual: badger.md

suits:
  spades:   {colour: "#24407f", symbol: badger/suits/spades.svg,   tone: cool, family: blue-purple}
  clubs:    {colour: "#1d6b3c", symbol: badger/suits/clubs.svg,    tone: cool, family: green}
  coins:    {colour: "#c8920a", symbol: badger/suits/coins.svg,    tone: warm, family: red-yellow-orange}
  hearts:   {colour: "#bd2230", symbol: badger/suits/hearts.svg,   tone: warm, family: red-yellow-orange}
  diamonds: {colour: "#e2641a", symbol: badger/suits/diamonds.svg, tone: warm, family: red-yellow-orange}
  flowers:  {colour: "#c23b86", symbol: badger/suits/flowers.svg,  tone: warm, family: blue-purple}
  pyramids: {colour: "#7d8f1c", symbol: badger/suits/pyramids.svg, tone: warm, family: green}
  bats:     {colour: "#5b2d86", symbol: badger/suits/bats.svg,     tone: cool, family: blue-purple}
  stars:    {colour: "#2386c8", symbol: badger/suits/stars.svg,    tone: cool, family: blue-purple}
  moons:    {colour: "#12877f", symbol: badger/suits/moons.svg,    tone: cool, family: green}

ranks:
  0..20: {}
  fool: {}
  ace: {}
  jack: {}
  queen: {}
  king: {}
  princess: {}
  wizard: {}
  sorceress: {}
  hero: {}
  monster: {}
  castle: {}

cards:
  - each: {suit: all, rank: all}

edit:
  - {cards: {id: spades-monster}, set: {creature: unicorn}}
  - {cards: {id: hearts-monster}, set: {creature: serpent}}
  - {cards: {id: coins-0}, set: {creature: phoenix}}
