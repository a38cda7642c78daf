# yaml-language-server: $schema=../game.schema.json
extends: game
name: Feu de l’Écueil
about: {tagline: Ramenez-les avant que l’huile ne manque}
manual: null
suits:
  ship: {name: Navire}
  haven: {name: Havre}
  omen: {name: Présage}
edit:
  - table: french.csv
