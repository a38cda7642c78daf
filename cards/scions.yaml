# The Scions of Amber, played with cards of the Badger Deck, in an unofficial edition.
format: 1
extends: badger
name: The Scions of Amber
version: "1.0"
about:
  tagline: A game of hidden lineage and uneasy alliance
layout: scions/face.svg
back: scions/back.svg
box: scions/box.svg
manual: scions.md
players: 2..6

# A new Amber or Chaos suit takes one line, such as `wands: {faction: amber, colour: "#8a5530"}`.
suits:
  spades: {faction: amber}
  clubs: {faction: amber}
  coins: {faction: amber}
  hearts: {faction: chaos}
  diamonds: {faction: chaos}
  flowers: {faction: chaos}
  pyramids: {faction: independent}
  bats: {faction: independent}
  stars: {faction: independent}
  moons: {faction: independent}

# `value` counts in plays and exchanges. `power` is a face card's score in a challenge, and its
# place in a straight.
ranks:
  fool: {value: 0, power: 0}
  jack: {value: 10, power: 10}
  princess: {value: 10, power: 11}
  queen: {value: 10, power: 12}
  king: {value: 10, power: 13}
  hero: {value: 10, power: 14}

cards:
  - each: {suit: all, rank: all}
  - {id: aid, name: Player aid, layout: scions/aid.svg, back: scions/aid-back.svg}

edit:
  - {cards: {id: spades-monster}, set: {place: Castle of Amber}}
  - {cards: {id: hearts-monster}, set: {place: Courts of Chaos}}
  - {cards: {id: coins-0}, set: {place: Earth, faction: neutral}}
  - {cards: {suit: spades, rank: [castle, monster]}, set: {walk: Pattern}}
  - {cards: {suit: hearts, rank: [castle, monster]}, set: {walk: Logrus}}
  - {cards: {id: aid}, compute: {count: game.max_players}}
  # The map has three landmarks. A suit for which it has no place left gets no Castle, and so no Lineage.
  - cards: {rank: [castle, ace]}
    compute: {count: "card.count if not game.places or (suits | list).index(card.suit) < game.places | length - 3 else 0"}

roles:
  realm:
    cards: [{rank: castle}, {id: [spades-monster, hearts-monster, coins-0]}]
    total: 13
  lineage: {cards: {rank: ace}, total: 10}
  agenda:
    cards: {faction: [amber, chaos], rank: [wizard, sorceress]}
  resource:
    cards: {faction: [amber, chaos], rank: [1..9, jack, princess, queen, king, hero, fool]}
  aid: {name: Player aid, cards: {id: aid}}
unassigned: omit

rules:
  hand: 5 if players <= 4 else 4
  objectives: [15, 30, 45]   # the worth of the three plays, in order
  play_size: 2               # the fewest cards in a play
  stock: 4                   # resources at each realm
  side_stock: rules.stock // 2   # those of them that are sure to be of the realm's side
  side_castles: 2            # Independent Castles on each side of the map
  start_power: 4
  min_power: 1
  max_power: 6
  achieve_cost: 1
  hellride_cost: 1           # power for each step after the first, unless a card is paid
  flight_steps: 2
  walk_look: 3               # cards seen after walking the Pattern or the Logrus
  walk_power: 2
  rest_power: 1
  rest_limit: 4              # resting raises power no higher
  independent_rest_power: 2

components:
  dice: {name: Six-sided die, plural: Six-sided dice, count: game.max_players}
  map_mat: {name: Map mat, shape: rect, size: 27x18in, layout: scions/mat.svg, text: You can play without it.}

# Positions are in cards, with Earth at the centre and y running down.
map:
  places:
    amber_end:        {x: -3, y: 0,    side: amber, kind: end, name: "{{ card('spades-monster').place }}"}
    amber_outer_high: {x: -2, y: -0.5, side: amber, kind: castle}
    amber_outer_low:  {x: -2, y: 0.5,  side: amber, kind: castle}
    amber_inner_high: {x: -1, y: -0.5, side: amber, kind: castle}
    amber_inner_low:  {x: -1, y: 0.5,  side: amber, kind: castle}
    above_earth:      {x: 0,  y: -1,   side: amber, kind: castle}
    earth:            {x: 0,  y: 0,    side: neither, kind: centre, name: "{{ card('coins-0').place }}"}
    below_earth:      {x: 0,  y: 1,    side: chaos, kind: castle}
    chaos_inner_high: {x: 1,  y: -0.5, side: chaos, kind: castle}
    chaos_inner_low:  {x: 1,  y: 0.5,  side: chaos, kind: castle}
    chaos_outer_high: {x: 2,  y: -0.5, side: chaos, kind: castle}
    chaos_outer_low:  {x: 2,  y: 0.5,  side: chaos, kind: castle}
    chaos_end:        {x: 3,  y: 0,    side: chaos, kind: end, name: "{{ card('hearts-monster').place }}"}
  paths:   # each place is joined to the next in its list
    - [amber_outer_high, amber_end, amber_outer_low]
    - [chaos_outer_high, chaos_end, chaos_outer_low]
    - [amber_outer_high, amber_inner_high, amber_inner_low, amber_outer_low, amber_outer_high]
    - [chaos_outer_high, chaos_inner_high, chaos_inner_low, chaos_outer_low, chaos_outer_high]
    - [amber_inner_high, earth, chaos_inner_high, above_earth, amber_inner_high]
    - [amber_inner_low, earth, chaos_inner_low, below_earth, amber_inner_low]
    - [above_earth, earth, below_earth]

# A step with `say: ""` is covered by the wording of the one before it.
setup:
  # The map
  - gather: {id: coins-0}
    into: map
    at: earth
    face: up
    say: >
      Lay **{{ card('coins-0').place }}** (the {{ card('coins-0') }}) face up in the middle of the mat or table. As the
      map grows, leave half a card's width between its cards, for others will lie across them.
  - gather: {rank: castle, faction: amber}
    into: amber_castles
    say: >
      Make an Amber pile of the {{ select(rank='castle', faction='amber') | listing }}, and a Chaos pile of the
      {{ select(rank='castle', faction='chaos') | listing }}. Shuffle the other {{ ranks.castle | many }}, which
      are Independent, and deal {{ rules.side_castles }} onto each pile.
  - {gather: {rank: castle, faction: chaos}, into: chaos_castles, say: ""}
  - {gather: {rank: castle, faction: independent}, into: free_castles, say: ""}
  - {shuffle: free_castles, say: ""}
  - {deal: rules.side_castles, from: free_castles, to: amber_castles, say: ""}
  - {deal: rules.side_castles, from: free_castles, to: chaos_castles, say: ""}
  - shuffle: [amber_castles, chaos_castles]
    say: >
      Shuffle each pile, and deal it face up to make its **side** of the map. Amber's side is a block of cards, 2
      by 2, to the left of {{ card('coins-0').place }}, with the last card above {{ card('coins-0').place }}.
      Chaos's is a block of 2 by 2 to the right, with the last card below {{ card('coins-0').place }}.
  - {deal: 1, from: amber_castles, to: map, at: {side: amber, kind: castle}, say: ""}
  - {deal: 1, from: chaos_castles, to: map, at: {side: chaos, kind: castle}, say: ""}
  - gather: {id: spades-monster}
    into: map
    at: amber_end
    say: >
      Lay the **{{ card('spades-monster').place }}** (the {{ card('spades-monster') }}) at the far left, and the
      **{{ card('hearts-monster').place }}** (the {{ card('hearts-monster') }}) at the far right. Each is part of that side.
  - {gather: {id: hearts-monster}, into: map, at: chaos_end, say: ""}

  # Secrets
  - gather: {role: lineage}
    into: spare_lineages
    say: >
      Shuffle the {{ n }} **{{ roles.lineage | many }}** and the {{ copies(role='agenda') }}
      **{{ roles.agenda | many }}** separately. Deal each player one of each, face down, and put the others away
      unseen. Look at your own two, and keep them secret.
  - {gather: {role: agenda}, into: spare_agendas, say: ""}
  - {shuffle: [spare_lineages, spare_agendas], say: ""}
  - {deal: 1, from: spare_lineages, to: lineages, per: player, say: ""}
  - {deal: 1, from: spare_agendas, to: agendas, per: player, say: ""}

  # Resources
  - gather: {role: resource, faction: amber}
    into: amber_resources
    say: >
      Shuffle the {{ n }} Amber **{{ roles.resource | many | lower }}**, and in a second pile the Chaos
      {{ roles.resource | many | lower }}.
  - {gather: {role: resource, faction: chaos}, into: chaos_resources, say: ""}
  - {shuffle: [amber_resources, chaos_resources], say: ""}
  - deal: rules.side_stock
    from: amber_resources
    to: stock
    at: {side: [amber, neither]}
    face: down
    say: >
      From each pile, deal {{ n | plural('card') }} to every {{ roles.realm | lower }} on its side.
      {{ card('coins-0').place }} takes {{ n }} from each pile. The {{ ranks.castle }} above it is on Amber's side, and
      the one below on Chaos's. Lay the cards on top of each {{ roles.realm | lower }}, face down and crosswise, so
      that its suit still shows.
  - {deal: rules.side_stock, from: chaos_resources, to: stock, at: {side: [chaos, neither]}, say: ""}
  - {deal: rest, from: amber_resources, to: resources, say: ""}
  - {deal: rest, from: chaos_resources, to: resources, say: ""}
  - {shuffle: resources, say: Shuffle what is left of the two piles together.}
  - {deal: rules.hand, from: resources, to: hands, per: player, say: "Deal each player a secret hand of {{ n | plural('card') }}."}
  - deal: rules.stock - rules.side_stock
    from: resources
    to: stock
    at: {side: [amber, chaos]}
    say: >
      Deal {{ n }} more to every {{ roles.realm | lower }} but {{ card('coins-0').place }}, so that each has
      {{ rules.stock }}.
  - deal: rules.stock - 2 * rules.side_stock
    from: resources
    to: stock
    at: earth
    when: rules.stock is odd
    say: Deal {{ n }} more to {{ card('coins-0').place }}.
  - {deal: rest, from: resources, to: draw, face: down, say: "The rest are the **draw pile**, face down."}

  - give: dice
    per: player
    say: >
      Each player takes a die of their own colour, and puts it on {{ card('coins-0').place }} with the
      {{ rules.start_power }} on top. It is your pawn, and its number is your **power**.
  - {gather: {role: aid}, into: aids, face: up, say: "Each player takes {{ roles.aid | lower | a }}."}

claims:
  castles_on_map:
    cards: {role: lineage}
    expect: count('map', rank='castle', suit=card.suit) == 1
    say: every {{ roles.lineage }} has its {{ ranks.castle }} on the map
  monsters_in_play:
    expect: count('map', rank='monster') == 2
    say: both Monsters are in play
  realms_stocked:
    expect: count_each('stock') == rules.stock
    say: every {{ roles.realm | lower }} starts with {{ rules.stock }} {{ roles.resource | many | lower }}
  earth_is_neutral:
    expect: min(count('stock.earth', faction='amber'), count('stock.earth', faction='chaos')) >= rules.side_stock
    say: >
      {{ card('coins-0').place }} starts with {{ roles.resource | many | lower }} of both factions
  cards_to_walk:
    expect: piles.draw >= rules.walk_look
    say: the draw pile starts with enough cards for a walk
    severity: warning
  objectives_in_reach:
    cards: {role: agenda}
    expect: total(select(role='resource', suit=card.suit)) >= max(rules.objectives)
    say: a flush in any {{ roles.agenda }}'s suit can meet every objective
  exchange_example:
    expect: total(['spades-7', 'hearts-8']) >= total(['clubs-jack', 'coins-1', 'flowers-2'])
    say: a 7 and an 8 can buy {{ ranks.jack | a }}, a 1 and a 2
  power_fits_die:
    expect: max(rules.start_power, rules.max_power) <= 6
    say: a die can show every amount of power
    severity: warning
  suits_in_play:
    expect: suits | reject('in', game.cards | map(attribute='suit') | list) | list == []
    say: every suit has cards in the game
    hint: an Independent suit needs a place on the map; or give the suit another faction
    severity: warning

# `deckwright build scions -t balance` draws the answers.
questions:
  opening_pair:
    ask: largest_set('hands.1') >= 2
    say: Your first hand holds two cards of one rank
  opening_flush:
    ask: largest_set('hands.1', 'suit') >= 3
    say: Your first hand holds three cards of one suit
  all_can_fight:
    ask: count_each('hands', power=at_least(10)) >= 1
    say: Every player is dealt {{ ranks.jack | a }} or better for a challenge
  one_faction:
    ask: largest_set('hands.1', 'faction') == rules.hand
    say: Your first hand is all of one faction
  hand_worth:
    ask: total_in('hands.1')
    say: The worth of your first hand
  amber_agendas:
    ask: count('agendas', faction='amber')
    say: Players whose {{ roles.agenda }} is of an Amber suit

# Where the published rules slip or are silent, these decisions are this edition's own.
rulings:
  lineages:
    topic: Which cards are the heirs
    text: >
      The {{ roles.lineage | many }} are the {{ copies(role='lineage') }}
      {{ ranks[select(role='lineage')[0].rank] | many }}. The published rules count 12, and in one place call them
      {{ ranks.hero | many }}, which are {{ roles.resource | many | lower }}.
  earth:
    topic: The centre of the map
    text: >
      {{ card('coins-0').place }} starts with {{ rules.stock }} {{ roles.resource | many | lower }} like any
      {{ roles.realm | lower }}, though one published line gives it none.
  example:
    topic: The exchange example
    text: >
      {{ ranks.jack | A }}, a 1 and a 2 are worth {{ ranks.jack.value + 1 + 2 }}. The published example
      says 14.
  hand_limit:
    topic: No hand limit
    text: >
      You may hold any number of cards. Hand size matters only for the deal and for resting; as a limit, it
      could put the last objective out of reach.
  plays:
    topic: Earlier plays
    text: >
      The published rules contradict each other: plays stay on the table all game, and yet are discarded. Here only
      your latest play stays. Discard it when you make the next. Lay your first play upright and your
      second crosswise, so that everyone can see how far you have come.
  monsters:
    topic: The ends of the map
    text: Each {{ ranks.monster }} is placed once, at the far end of its side.
  map:
    topic: The map
    text: >
      The designer's diagram has not survived, so this edition draws its own. {{ ranks.monster | A }} has a path to
      each {{ ranks.castle }} next to it. Each block of {{ ranks.castle | many }} is joined along its sides, never
      across. {{ card('coins-0').place }} has a path to every {{ ranks.castle }} round it, and the
      {{ ranks.castle | many }} above and below {{ card('coins-0').place }} also join the nearer inner
      {{ ranks.castle }} of each block.
  locations:
    topic: Which locations count
    text: >
      {{ roles.realm | lower | A }} belongs to the faction of its suit, wherever it lies;
      {{ card('coins-0').place }} belongs to none. Only the {{ ranks.castle }} of your {{ roles.lineage }}'s suit
      is your home, never {{ ranks.monster | a }} or {{ card('coins-0').place }}.
  straights:
    topic: Straights and plays
    text: >
      {% set faces = ranks.values() | selectattr('power') | sort(attribute='power') %}
      In a straight, the {{ faces[0] }} follows the highest number. A straight does not wrap round from the
      {{ faces[-1] }} to the lowest.
      Every play needs at least {{ rules.play_size | plural('card') }}.
  fool:
    topic: The wild card
    text: >
      {{ ranks.fool | A }} is worth {{ ranks.fool.value }} and keeps its suit. It stands for another rank only in a
      straight.
  draw:
    topic: An empty draw pile
    text: >
      Discards lie face up. When the draw pile runs out, shuffle them to make a new one. If there are still
      too few cards, whoever is drawing or looking makes do with those that there are, even none; in a refill,
      the player whose turn it is decides where they go.
  trades:
    topic: Trades
    text: >
      Only {{ roles.resource | many | lower }} from your hand can be traded, in any numbers, so a gift is a trade
      too. You may show a partner your {{ roles.lineage }} or {{ roles.agenda }}, but it never changes hands.
  trump:
    topic: Trump targets
    text: >
      You can trump only to a face card that lies face up as {{ roles.resource | lower | a }}. {{ ranks.fool | A }}
      counts as one.
  exchanges:
    topic: Exchanges
    text: >
      The cards that you give go face down. In an exchange by value, show the cards first. An exchange may leave
      more than {{ rules.stock }} {{ roles.resource | many | lower }} at {{ roles.realm | lower | a }}.
  power:
    topic: Power
    text: >
      In an exchange by value or a challenge, each point of power that you spend adds one to your total. Your power
      never goes below {{ rules.min_power }} or above {{ rules.max_power }}.
  challenge:
    topic: Challenge scores
    text: >
      {% set faces = ranks.values() | selectattr('power') | sort(attribute='power') %}
      A number card scores its number, {{ ranks.fool | a }} {{ ranks.fool.power }}, and the faces from
      {{ faces[0].power }} for {{ faces[0] | a }} to {{ faces[-1].power }} for {{ faces[-1] | a }}; an empty hand
      scores nothing. Add the power that you spend, until both players pass in a row. Whatever the result, spent
      power is gone, and both take their cards back before any prize is chosen. A tie wins no prize.
  flight:
    topic: Flight
    text: >
      A flight ends at least {{ rules.flight_steps | plural('step') }} from where it began, and its first step is
      free. If you cannot pay for the rest, you must accept the challenge. The challenger's Basic action is spent;
      the defender's own next turn is untouched.
  tagging:
    topic: Tagging along
    text: Others may tag along only on a Simple move, and the mover cannot turn them away.
  passing:
    topic: Passing
    text: No action is compulsory. You may stay where you are, or take no Basic action.
  free_actions:
    topic: Free actions out of turn
    text: Take them between other actions, never in the middle of one.
  honour:
    topic: Hidden eligibility
    text: >
      Whatever depends on your {{ roles.lineage }} or {{ roles.agenda }} is taken on trust during play. A winner
      shows both cards.
  joint_win:
    topic: Winning together
    text: >
      To join a win you must have completed every objective but the last, and have at least
      {{ rules.min_power + rules.achieve_cost }} power.
