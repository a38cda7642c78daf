# yaml-language-server: $schema=../game.schema.json
format: 1
name: Skerry Light
version: "0.1"
about: {tagline: Bring them home before the oil runs out}
players: 2..4
size: poker
manual: rules.md
fallback_fonts: [Noto Emoji, DejaVu Sans Mono]

# The styles are classic, full-art, modern, prototype.
style: classic

cards:
  - {table: cards.xlsx}

design:
  title: name
  kind: kind
  subtitle: type
  cost: {oil_cost: "[drop]"}
  stats: {cargo: "[cube] Cargo", berths: "[anchor] Berths"}
  text: rules_text
  flavour: flavour
  left_off: [art_notes]

  kinds:
    Ship: {colour: "#235d8f", symbol: ship}
    Haven: {colour: "#b5591c", symbol: lighthouse}
    Omen: {colour: "#63428f", symbol: moon}

  emblem: lighthouse
  accent: "#24466b"

icons:
  oil: stock/icons/drop.svg
  omen: stock/icons/moon.svg
  haven: stock/icons/lighthouse.svg
  cargo: stock/icons/cube.svg

roles:
  ship: {cards: {kind: Ship}, total: 25}
  haven: {cards: {kind: Haven}, total: 19}
  omen: {cards: {kind: Omen}, total: 19}

components:
  oil: {name: Oil counter, count: 40}

rules:
  hand: 5 if players <= 3 else 4
  income: 2

setup:
  - {gather: {role: haven, oil_cost: 0..2}, into: deck, say: Make a deck of the havens that cost 2 or less.}
  - {shuffle: deck}
  - {deal: 1, from: deck, to: harbours, per: player, face: up, say: Deal one face up to each player.}
  - {gather: [{role: [ship, omen]}, {role: haven, oil_cost: 3..5}], into: deck, say: Add all the other cards to the deck.}
  - {shuffle: deck}
  - {deal: rules.hand, from: deck, to: hands, per: player}
  - {expect: piles.deck >= 10 * players}
