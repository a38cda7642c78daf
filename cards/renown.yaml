# Renown, a card game by Corvus (PJ's Attic, 2008), in an unofficial edition.
format: 1
name: Renown
version: "1.0"
about:
  tagline: A game of heroes, villains and sudden reversals
  credit: A game by Corvus (PJ's Attic, 2008). This edition is unofficial.
size: poker
layout: renown/face.svg
back: renown/back.svg
box: renown/box.svg
manual: renown.md
players: 3..6

icons:
  heroic: renown/icons/heroic.svg
  villainous: renown/icons/villainous.svg

# `potential` is what a card scores for its side. `sacrifice` is what it does when given up:
# `destroy` or `swap` cards of the `opposite` suit, or move a card `down` or `up` the hierarchy.
suits:
  vitae:  {gem: black,     colour: "#26222e", symbol: renown/gems/vitae.svg,  side: villainous, potential: 2, sacrifice: destroy, opposite: vae}
  terrae: {gem: brown,     colour: "#7d4a24", symbol: renown/gems/terrae.svg, side: villainous, potential: 1, sacrifice: down}
  hydrae: {gem: turquoise, colour: "#14a5a0", symbol: renown/gems/hydrae.svg, side: villainous, potential: 1, sacrifice: swap, opposite: pyrae}
  vae:    {gem: white,     colour: "#f7f4ea", symbol: renown/gems/vae.svg,    side: heroic,     potential: 2, sacrifice: destroy, opposite: vitae}
  aerae:  {gem: blue,      colour: "#2f68c0", symbol: renown/gems/aerae.svg,  side: heroic,     potential: 1, sacrifice: up}
  pyrae:  {gem: orange,    colour: "#ec7a1c", symbol: renown/gems/pyrae.svg,  side: heroic,     potential: 1, sacrifice: swap, opposite: hydrae}
  loci:   {colour: "#6b2d5c", symbol: renown/gems/loci.svg, side: neither, potential: 0, layout: renown/place.svg}

ranks:
  1..10: {}

cards:
  - each: {suit: [vitae, terrae, hydrae, vae, aerae, pyrae], rank: all}
  - {id: court, name: The Court, suit: loci, text: "Bids of favor lie here until a hero and a villain claim them."}
  - {id: altar, name: The Altar, suit: loci, text: "Sacrificed cards lie here, face up."}
  - {id: hall, name: The Hall of Heroes, suit: loci, text: "The top of the hierarchy. Cards raised beyond it lie here, face up."}
  - {id: den, name: The Den of Villainy, suit: loci, text: "The bottom of the hierarchy. The undealt cards lie here, face down."}
  - {id: aid, name: Player aid, count: 6, layout: renown/aid.svg, back: renown/aid-back.svg}

roles:
  potential: {cards: {side: [heroic, villainous]}, total: 60}
  place: {cards: {suit: loci}, total: 4}
  aid: {name: Player aid, cards: {id: aid}}

rules:
  favor: 9            # markers of each colour that a player starts with
  hand: 1             # cards dealt to each player
  row_per_player: 2
  row: rules.row_per_player * players
  bid: 1              # markers that each player bids on a row
  sacrifices: 1       # a turn
  deals: 3            # a game

components:
  white_favor:
    name: White favor marker
    count: rules.favor * game.max_players
    side: heroic
    shape: round
    size: 0.75in
    layout: renown/favor.svg
  black_favor:
    name: Black favor marker
    count: rules.favor * game.max_players
    side: villainous
    shape: round
    size: 0.75in
    layout: renown/favor.svg
