name: Long Hand
layout: face.svg
suits:
- sun
- moon
cards:
- name: Scout
  suit: sun
  text: |
    Look at the top card.
    Reveal: draw it.
  cost: 1
- name: 'Old Guard'
  suit: moon
  text: "Block one attack."
  cost: 2
  tags: [slow, armed]
- {name: Thief, suit: moon, text: "Pay 1, gain 2.", cost: 3}
- name: Herald
  suit: sun
  text: 'Each player draws a card.'
  cost: 4
