# yaml-language-server: $schema=../game.schema.json
format: 1
name: Skerry Light
version: "0.1"
about: {tagline: Bring them home before the oil runs out}
players: 2..4

size: poker
layout: face.svg
back: back.svg
manual: rules.md

icons: {oil: icons/oil.svg, cargo: icons/cargo.svg, berth: icons/berth.svg}

# The three kinds of card. `badge` is the icon beside a card's value.
suits:
  ship: {colour: "#1f5673", symbol: icons/ship.svg, badge: cargo}
  haven: {colour: "#8a4420", symbol: icons/haven.svg, badge: berth}
  omen: {colour: "#553a7d", symbol: icons/omen.svg}

cards:
  - {table: cards.xlsx, sheet: Ships, suit: ship}
  - {table: cards.xlsx, sheet: Havens, suit: haven}
  - {table: cards.xlsx, sheet: Omens, suit: omen}

roles:
  ship: {cards: {suit: ship}, total: 25}
  haven: {cards: {suit: haven}, total: 19}
  omen: {cards: {suit: omen}, total: 19}

components:
  oil: {name: Oil counter, count: 40}

rules:
  hand: 5 if players <= 3 else 4
  income: 2

setup:
  - {gather: {suit: haven, cost: 0..2}, into: deck, say: Make a deck of the havens that cost 2 or less.}
  - {shuffle: deck}
  - {deal: 1, from: deck, to: harbours, per: player, face: up, say: Deal one face up to each player.}
  - {gather: [{suit: [ship, omen]}, {suit: haven, cost: 3..5}], into: deck, say: Add all the other cards to the deck.}
  - {shuffle: deck}
  - {deal: rules.hand, from: deck, to: hands, per: player}
  - {expect: piles.deck >= 10 * players}
