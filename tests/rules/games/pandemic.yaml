format: 1
name: Pandemic
players: 2..4
suits: [blue, yellow, black, red]
ranks: [1..12]
cards:
  - {each: {suit: all, rank: all}, kind: city}
  - {id: event, kind: event, count: 5}
  - {id: epidemic, kind: epidemic, count: 6}
rules:
  hand: 6 - players
  epidemics: 5
setup:
  - {gather: {kind: [city, event]}, into: deck}
  - {gather: {kind: epidemic}, into: epidemics}
  - {shuffle: deck}
  - {deal: rules.hand, from: deck, to: hands, per: player}
  - {deal: rest, from: deck, to: stacks, per: rules.epidemics}
  - {deal: 1, from: epidemics, to: stacks, per: rules.epidemics}
  - {shuffle: stacks}
  - {expect: "count_each('stacks', kind='epidemic') == 1"}
  - {deal: rest, from: stacks, to: draw}
  - {deal: 2, from: draw, to: first_turn}
claims:
  no_double_epidemic: count('first_turn', kind='epidemic') <= 1
waive:
  - {code: uneven-deal, reason: The stacks need only be as equal as they can be.}
