# yaml-language-server: $schema=../game.schema.json
extends: game
name: Feu de l’Écueil
about: {tagline: Ramenez-les avant que l’huile ne manque}
manual: null
design:
  stats: {cargo: "[cube] Fret", berths: "[anchor] Places"}
  kinds: {Ship: {name: Navire}, Haven: {name: Havre}, Omen: {name: Présage}}
edit:
  - table: french.csv
