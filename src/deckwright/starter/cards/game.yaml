# yaml-language-server: $schema=../game.schema.json
# Change anything and save: `deckwright preview` redraws the cards, and points at any mistake.
format: 1
name: Wayfarers
version: "0.1"
about: {tagline: A short walk through wild country}
players: 2..4

size: poker        # or bridge, tarot, mini, square, or a size such as 63x88mm
layout: face.svg   # under layouts/
back: back.svg
manual: rules.md   # under manual/

# [star] in a card's text draws this icon. Each suit's symbol is an icon too: [forest].
icons: {star: icons/star.svg}

# A card inherits the fields of its suit and rank. Invent any that your layout needs.
suits:
  forest:
    colour: "#2c6449"
    symbol: icons/forest.svg
    text: "**Forage.** Draw a card. If it is a [forest], draw one more."
  peak:
    colour: "#8c3f35"
    symbol: icons/peak.svg
    text: "**Look out.** See the top three cards, and put them back in any order."
  shore:
    colour: "#265b86"
    symbol: icons/shore.svg
    text: "**Barter.** Swap a card in your hand with one on the trail."
ranks:
  1: {name: Dawn}
  2: {name: Morning}
  3: {name: Noon}
  4: {name: Afternoon}
  5: {name: Evening}
  6: {name: Sunset, text: "**Make camp.** Score your journey, with an extra 2 [star]."}

cards:
  - each: {suit: all, rank: all}   # a card for each pair: forest-1 ... shore-6
    kind: land
  - table: events.csv              # a card for each row; .xlsx and .ods work too
    kind: event
    colour: "#40396b"
    symbol: icons/star.svg
naming: "{{ suit.name }} {{ rank.name }}"

# `total` is checked, so a card cannot go missing unnoticed.
roles:
  land: {cards: {kind: land}, total: 18}
  event: {cards: {kind: event}}

# The manual and the setup read these numbers, so each is written once.
rules:
  hand: 4 if players <= 3 else 3
  trail: 3

# This is dealt at every player count, and becomes the manual's setup steps.
setup:
  - {gather: all, into: deck}
  - {shuffle: deck}
  - {deal: rules.hand, from: deck, to: hands, per: player}
  - {deal: rules.trail, from: deck, to: trail, face: up}
  - {expect: piles.deck >= 2 * players}
