# Renown with ranks 1 to 5, twice each. The deck is the same size, and attacks are less ruinous.
format: 1
extends: renown
name: Renown, low ranks
replace: [ranks]
ranks:
  1..5: {count: 2}
