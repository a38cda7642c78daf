# A whole box in one file: two decks, hex tiles, a board, mats, standees, a die and tokens.
format: 1
name: Clover Hill
version: "1.0"
about:
  tagline: Find the flowers, fill your comb, and sell the sweetest honey
players: 2..4
layout: order.svg
back: back.svg
box: box.svg
manual: rules.md

icons:
  bee: icons/bee.svg

suits:
  clover: {colour: "#b0447f", symbol: icons/clover.svg}
  poppy: {colour: "#cf3a27", symbol: icons/poppy.svg}
  cornflower: {colour: "#2f5fb3", symbol: icons/cornflower.svg}

cards:
  - {table: orders.csv, role: order}
  - {table: tricks.csv, role: trick}
  - {table: meadows.csv, role: meadow}

roles:
  order: {text: "Each lists the nectar that it takes, and what it scores."}
  trick: {text: "Play one on your turn, then discard it."}
  meadow: {plural: meadow tiles, text: Each shows the nectar that it gives.}

# The orders are in no deck here, so they are the main deck, and poker size.
decks:
  tricks: {cards: {role: trick}, size: mini, layout: trick.svg}
  meadows: {cards: {role: meadow}, shape: hex, size: 2.5in, layout: meadow.svg}

rules:
  rings: 2          # of meadows around the hive
  cells: 7          # in a comb
  open_orders: 3
  goal: 30 if players == 2 else 25

components:
  board: {shape: rect, size: 16x16in, layout: board.svg}
  comb: {name: Comb mat, count: game.max_players, shape: rect, size: 6x4in, layout: comb.svg}
  gold: &bee {name: Gold bee, shape: standee, size: 1x2.25in, layout: bee.svg, colour: "#d9930d"}
  green: {<<: *bee, name: Green bee, colour: "#3c7d45"}
  violet: {<<: *bee, name: Violet bee, colour: "#6b4a9e"}
  teal: {<<: *bee, name: Teal bee, colour: "#1d7a85"}
  die: {name: Wind die, shape: die, size: 16mm, layout: die.svg, steps: [1, 2, 2, 3, 3, 4]}
  clover: &nectar {name: Clover drop, count: 12, size: 0.75in, layout: nectar.svg}
  poppy: {<<: *nectar, name: Poppy drop}
  cornflower: {<<: *nectar, name: Cornflower drop}
  marker: {name: Score cube, count: game.max_players, size: 8mm}

setup:
  - {give: board, say: Unfold the **board** in the middle of the table.}
  - gather: {deck: meadows}
    into: meadows
    face: down
    say: Shuffle the {{ n }} **meadows**, and lay one face down on each space around the hive.
  - {shuffle: meadows, say: ""}
  - gather: {role: order}
    into: orders
    face: down
    say: Shuffle the **orders**, and turn {{ rules.open_orders }} face up beside their pile, as the market.
  - {shuffle: orders, say: ""}
  - {deal: rules.open_orders, from: orders, to: market, face: up, say: ""}
  - gather: {deck: tricks}
    into: tricks
    face: down
    say: Shuffle the **tricks**, and deal one to each player.
  - {shuffle: tricks, say: ""}
  - {deal: 1, from: tricks, to: hands, per: player, say: ""}
  - {give: comb, per: player, say: "Each player takes a **comb**, and stands a **bee** on the hive."}
  - {give: gold, say: ""}
  - {give: green, say: ""}
  - {give: violet, when: players >= 3, say: ""}
  - {give: teal, when: players >= 4, say: ""}
  - {give: marker, per: player, say: Put your **cube** on the 0 of the track.}
  - {give: die, say: Keep the **die** and the **drops** within reach.}
  - {give: clover, count: supply.clover, say: ""}
  - {give: poppy, count: supply.poppy, say: ""}
  - {give: cornflower, count: supply.cornflower, say: ""}

claims:
  board_is_covered:
    expect: piles.meadows == 3 * rules.rings * (rules.rings + 1)
    say: there is a meadow for each space
  orders_fit_a_comb:
    cards: {role: order}
    expect: card.clover + card.poppy + card.cornflower <= rules.cells
