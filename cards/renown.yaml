# Renown, a card game by Corvus (PJ's Attic, 2008), in an unofficial edition.
format: 1
name: Renown
version: "1.0"
about:
  tagline: A game of heroes, villains and sudden reversals
  credit: A game by Corvus (PJ's Attic, 2008). This edition is unofficial.
  testers: []   # the author promised them a credit: the manual prints any names that you list here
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
# A new suit takes one line, such as `umbrae: {colour: "#47607a", side: villainous, potential: 1, sacrifice: down}`.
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
  - each: {suit: all, rank: all}
    ranked: true
  - {id: court, name: The Court, suit: loci, text: "Bids of favor lie here until a hero and a villain claim them."}
  - {id: altar, name: The Altar, suit: loci, text: "Sacrificed cards lie here, face up."}
  - {id: hall, name: The Hall of Heroes, suit: loci, text: "Just above the hierarchy. Cards raised off its top lie here, face up."}
  - {id: den, name: The Den of Villainy, suit: loci, text: "Just below the hierarchy. The undealt cards lie here, face down."}
  - {id: aid, name: Player aid, layout: renown/aid.svg, back: renown/aid-back.svg}

edit:
  - {cards: {side: neither, ranked: true}, remove: true}
  - {cards: {id: aid}, compute: {count: game.max_players}}

roles:
  potential: {plural: Gem cards, cards: {side: [heroic, villainous]}}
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
  shortfall: 1        # markers owed for each point that a target cannot pay in cards
  # These follow from the rest.
  drawn: copies(role='potential') - rules.hand * players   # cards that pass through the hierarchy
  rounds: ceil(rules.drawn / rules.row)
  last_row: rules.drawn - (rules.rounds - 1) * rules.row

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

setup:
  - gather: {id: [court, altar]}
    into: places
    face: up
    say: >
      Lay the **{{ card('court') | short }}** and the **{{ card('altar') | short }}** face up in the middle. Keep
      the {{ card('hall') | short }} and the {{ card('den') | short }} to hand.
  - gather: {role: aid}
    into: aids
    face: up
    say: Each player takes {{ roles.aid | lower | a }}.
  - give: white_favor
    count: rules.favor
    per: player
    say: Each player takes **{{ n }} white** and **{{ n }} black** favor markers.
  - {give: black_favor, count: rules.favor, per: player, say: ""}
  - gather: {role: potential}
    into: deck
    say: Pick a dealer at random, who shuffles the {{ n }} {{ roles.potential | many | lower }}.
  - {shuffle: deck, say: ""}
  - deal: rules.hand
    from: deck
    to: hands
    per: player
    say: Deal each player {{ n | plural('card') }}, face down. Look at your own, and keep it secret.
  - deal: rules.row
    from: deck
    to: hierarchy
    face: up
    say: >
      Deal a face-up row of {{ rules.row_per_player | plural('card') }} for each player. This is the
      **hierarchy**.
  - gather: {id: hall}
    into: hall
    face: up
    say: >
      The dealer chooses which end of the row is its top. Put the **{{ card('hall') | replace('The ', '') }}** at
      that end, and the **{{ card('den') | replace('The ', '') }}** at the other.
  - {gather: {id: den}, into: under_den, face: up, say: ""}
  - deal: rest
    from: deck
    to: den
    face: down
    say: Lay the remaining cards face down on the {{ card('den') | short }}.

claims:
  sides_balance:
    expect: total(select(side='heroic'), 'potential') == total(select(side='villainous'), 'potential')
    say: heroes and villains have the same potential to win
    severity: warning
  equal_turns:
    expect: rules.drawn % players == 0
    say: every player gets the same number of turns in a deal
    hint: choose a deck whose size every player count divides
    severity: warning
  favor_lasts:
    expect: rules.rounds * rules.bid <= rules.favor
    say: a player can bid one colour in every round of a deal
    hint: raise `rules.favor`, or say what a player does who runs out
    severity: warning

# `deckwright build renown -t balance` draws the answers, beside those of the variant.
balance: {against: variants/renown-low-ranks}
questions:
  quiet_start:
    ask: count_each('hands', sacrifice=['destroy', 'swap']) == 0
    say: Nobody is dealt a card that can attack
  full_reach:
    ask: total_in('hands.1') >= piles.hierarchy
    say: Your hand has a point for each card of the first row
  heavy_attack:
    ask: count('hands', sacrifice=['destroy', 'swap'], value=at_least(5)) >= 1
    say: Somebody is dealt an attack of 5 points or more
  lopsided_row:
    ask: min(count('hierarchy', side='heroic'), count('hierarchy', side='villainous')) * 4 <= piles.hierarchy
    say: One side has at least three quarters of the first row
  row_lean:
    ask: total_in('hierarchy', 'potential', side='heroic') - total_in('hierarchy', 'potential', side='villainous')
    say: Heroic less villainous potential in the first row
  row_points:
    ask: total_in('hierarchy')
    say: Points in the first row

waive:
  - code: claim-fails
    about: favor_lasts
    reason: By the ruling on bids, a player who is out of one colour bids the other.

# The published overview stops short of a rulebook. These decisions are this edition's own.
rulings:
  deck:
    topic: The deck
    text: >
      The overview gives neither ranks nor a deck size. This edition has {{ copies(role='potential') }}
      {{ roles.potential | many | lower }}, ranked {{ ranks.values() | spans }} in each suit.
  points:
    topic: Point value
    text: A card's points are its rank. Points give a sacrifice its strength; only potential scores.
  loci:
    topic: The unnamed suit
    text: >
      The suit that marks {{ roles.place | many | lower }} is called {{ suits.loci }}. Its
      {{ copies(role='place') | words }} cards have no rank.
  altar:
    topic: Discards
    text: >
      Discarded cards lie face up on the {{ card('altar') | short }}. The {{ card('altar') | short }} and the
      {{ card('court') | short }} sit beside the hierarchy.
  vae:
    topic: The missing effect
    text: >
      The overview gives {{ suits.vae }} no effect.
      {% if suits.vae.opposite and suits[suits.vae.opposite].sacrifice == suits.vae.sacrifice %}It works as
      {{ suits[suits.vae.opposite] }} does, with the two suits changing places.{% else %}It has the one that its
      cards show.{% endif %}
  terms:
    topic: Turns, rounds and deals
    text: >
      A *turn* is one player's go, a *round* lasts for one row, and a *deal* lasts for the whole
      {{ card('den') | short }}. Your *renown* is the difference between your white and your black favor.
  last_row:
    topic: The last row
    text: >
      A deal is scored once the {{ card('den') | short }} and the hierarchy are both empty. Its last row may be
      shorter than the others; bid on it all the same. Even a last card that is sunk into an empty
      {{ card('den') | short }} comes back as a new row, with a new bid.
  moving:
    topic: Moving cards
    text: >
      {{ suits.values() | selectattr('sacrifice', 'in', ['down', 'up']) | listing('or') }} moves a single card, at
      least one place and at most as many as its rank. The {{ card('hall') | short }} and the
      {{ card('den') | short }} each count as one place past their end of the row. Cards in the
      {{ card('hall') | short }} lie face up and score for nobody; those in the {{ card('den') | short }} lie face
      down. If your sacrifice empties the row, you take no card.
  returning:
    topic: Bringing cards back
    text: >
      Only the top card of the {{ card('hall') | short }} or the {{ card('den') | short }} can come back. Turn the
      {{ card('den') | short }}'s face up before you choose how far it goes. Given the points, a card may cross the
      whole row and leave it at the other end.
  sacrifices:
    topic: Sacrifices in a turn
    text: >
      You may sacrifice at most {{ rules.sacrifices | words | plural('card') }} in a turn, so swaps cannot
      go on for ever.
  payment:
    topic: Opposites and payment
    text: >
      An attack demands the opposite suit: {% for it in suits.values() if it.opposite %} {{ it }} demands
      {{ suits[it.opposite] }}{{ '.' if loop.last else ',' }} {% endfor %} The target chooses which cards to give
      up to reach the points demanded, and gets no change; one who has too few gives them all. In a swap the target
      keeps the attacking card. Each point still owed costs {{ rules.shortfall | words | plural('marker') }} of the
      demanded suit's side, for as long as the target has any.
  overpaying:
    topic: Paying too much
    text: A payment may run over the demand, but may not include a card without which it would still be enough.
  open:
    topic: What is secret
    text: >
      Only hands and the {{ card('den') | short }} are hidden. Anyone may count anyone's favor or the
      {{ card('court') | short }}'s, and look through the {{ card('altar') | short }} and the
      {{ card('hall') | short }}. A target who falls short proves it by showing their hand to the attacker alone.
  order:
    topic: Order of play
    text: >
      Pick the first dealer at random. The dealer's neighbour in the chosen direction plays first, and the
      direction stays the same until the deal ends. A new row is dealt from the {{ card('hall') | short }}'s end,
      and does not change whose turn is next.
  bids:
    topic: Bids
    text: >
      Everyone bids at the same moment. You may bid either colour, and a bid commits you to neither side.
      When one colour is used up, you must bid the other; with no markers at all, you do not bid.
  scoring:
    topic: Declaring potential
    text: >
      Take your smaller total from your greater, and declare what is left. Favor that is tied for, or that nobody
      claims, stays in the {{ card('court') | short }}.
  length:
    topic: Length of the game
    text: >
      A game lasts {{ rules.deals | words | plural('deal') }}. Between deals, shuffle all
      {{ copies(role='potential') }} {{ roles.potential | many | lower }} together; everyone keeps their favor.
  early_end:
    topic: Ending in the middle of a deal
    text: >
      Finish the bid or the turn that is under way. Then score the hands as they stand, and pay out the
      {{ card('court') | short }} as after any deal. Favor that is still in the {{ card('court') | short }} counts
      for nobody.
  players:
    topic: The number of players
    text: >
      The overview says only how many its test was planned for. This edition is for
      {{ game.players | listing('or') }} players.
