format: 1
name: Bench
layout: face.svg
suits:
  sun: {colour: "#d98e04", symbol: icons/sun.svg}
  moon: {colour: "#5b4b9e", symbol: icons/moon.svg}
  leaf: {colour: "#2e8b57", symbol: icons/leaf.svg}
  wave: {colour: "#1f6fb2", symbol: icons/wave.svg}
  flame: {colour: "#c0392b", symbol: icons/flame.svg}
  gear: {colour: "#56616b", symbol: icons/gear.svg}
cards:
  - table: deck.csv  # measuring.py writes it
