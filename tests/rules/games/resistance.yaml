format: 1
name: The Resistance
players: 5..10
cards:
  - {id: spy, count: 4}
  - {id: rebel, count: 6}
rules:
  spies: {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}
setup:
  - {gather: {id: spy}, count: "spies[players]", into: identities}
  - {gather: {id: rebel}, count: "players - spies[players]", into: identities}
  - {shuffle: identities}
  - {deal: 1, from: identities, to: secrets, per: player}
claims:
  spies_are_outnumbered: count('secrets', id='spy') < count('secrets', id='rebel')
