# Every fixed word and sentence that a manual can translate. Copy this file into `manual/`, rewrite the
# right-hand sides, and name it in the manual's settings, as in `words: german.yaml`.
# Keep each {gap} as it is, in whatever order your language needs.

# The manual
Contents: Contents
Notes: Notes
Rulebook: Rulebook
Version: Version
page: page
players: players
player: player
Player: Player
rule: rule
step: step
Note: Note
Tip: Tip
Warning: Warning
Example: Example
House ruling: House ruling
house ruling: house ruling
Players: Players
card: card
cards: cards
tile: tile
tiles: tiles
Card: Card
Cards: Cards
Suit: Suit
Rank: Rank
Role: Role
Which: Which
Beneath: Beneath
Beneath each card: Beneath each card
On each card: On each card
and: and
or: or
for each player: for each player
at each place on the map: at each place on the map
face up: face up
face down: face down
"The table after setup.": "The table after setup."
A card face down: A card face down
A pile face down: A pile face down
"on": "on"
about: about
other: other
"{kind} {cards}": "{kind} {cards}"
"The map. Paths join {paths}": "The map. Paths join {paths}"
Hand: Hand
"{name} pile": "{name} pile"
Search: Search
Close: Close
Nothing found: Nothing found

# Numbers, for the filter `words`
zero: zero
one: one
two: two
three: three
four: four
five: five
six: six
seven: seven
eight: eight
nine: nine
ten: ten
eleven: eleven
twelve: twelve

# Player counts, and setup steps that have no `say`
"{first} to {last}": "{first} to {last}"
"with 1 player": "with 1 player"
"with {counts} players": "with {counts} players"
"{value} with {counts}": "{value} with {counts}"
"This step depends on the number of players.": "This step depends on the number of players."
"Only {when}:": "Only {when}:"
"{when}, make that {amount}.": "{when}, make that {amount}."
"Shuffle {piles} separately.": "Shuffle {piles} separately."
"Shuffle {pile}.": "Shuffle {pile}."
"Stack the parts of {pile}, the first on top.": "Stack the parts of {pile}, the first on top."
"Give each player {things}.": "Give each player {things}."
"Set out {things} {each}.": "Set out {things} {each}."
"{cards} from {pile}": "{cards} from {pile}"
it: it
them: them
"Take {cards}, and lay {them} {face} {each}.": "Take {cards}, and lay {them} {face} {each}."
"Take {cards} to form {pile}, {face}.": "Take {cards} to form {pile}, {face}."
"Take {cards} to form {pile}.": "Take {cards} to form {pile}."
"under {pile}": "under {pile}"
"on {pile}": "on {pile}"
"Take {cards}, and put {them} {face} {where}.": "Take {cards}, and put {them} {face} {where}."
"the rest of {pile}": "the rest of {pile}"
"Use {cards} {face} as {pile}.": "Use {cards} {face} as {pile}."
"to {pile}": "to {pile}"
"Deal {cards} {face} {where}.": "Deal {cards} {face} {where}."
"at {place}": "at {place}"
"at each of {places}": "at each of {places}"
to each player: to each player
"for each of {number} piles": "for each of {number} piles"
"for each card in {pile}": "for each card in {pile}"
"{each} in turn": "{each} in turn"
"all {cards}": "all {cards}"
"with {fields}": "with {fields}"
"the {cards}": "the {cards}"
at least: at least
at most: at most
that says: that says
"the {name} pile": "the {name} pile"
"the {name}": "the {name}"
suit: suit
rank: rank
role: role
above: above
below: below

# The playtest kit
"{game}, version {version}": "{game}, version {version}"
"{game}: playtest kit": "{game}: playtest kit"
How to print and cut: How to print and cut
Rules: Rules
Read these first: Read these first
Scores and notes: Scores and notes
One for each game: One for each game
Feedback form: Feedback form
One for each player: One for each player
"{things} on {sheets}": "{things} on {sheets}"
"Fold on the dashed line and glue before you cut.":
  "Fold on the dashed line and glue before you cut."
Tokens: Tokens
Two-sided cards: Two-sided cards
Two-sided tokens: Two-sided tokens
token: token
tokens: tokens
Standees: Standees
standee: standee
standees: standees
Dice: Dice
die: die
dice: dice
piece: piece
pieces: pieces
"{part}, two-sided": "{part}, two-sided"
"The first shows how they join.": "The first shows how they join."
"Check the ruler on a sheet against a real one.": "Check the ruler on a sheet against a real one."
sheet: sheet
sheets: sheets
"Print on **one side** of the paper.": "Print on **one side** of the paper."
"Print on **both sides**, flipping on the **long** edge.":
  "Print on **both sides**, flipping on the **long** edge."
"Print on **both sides**, flipping on the **short** edge.":
  "Print on **both sides**, flipping on the **short** edge."
"Print on **one side** of the paper. Each card's back lies beside its face.":
  "Print on **one side** of the paper. Each card's back lies beside its face."
"Cut from mark to mark, with a knife and a steel ruler or with scissors.":
  "Cut from mark to mark, with a knife and a steel ruler or with scissors."
"Fold each sheet on its dashed line, glue it, and let it dry under a book.":
  "Fold each sheet on its dashed line, glue it, and let it dry under a book."
"If you have sleeves, put each card in one, in front of a spare playing card.":
  "If you have sleeves, put each card in one, in front of a spare playing card."
"Print at **100%** or **Actual size**, never *Fit to page*. Only black ink is needed.":
  "Print at **100%** or **Actual size**, never *Fit to page*. Only black ink is needed."
"Card stock is best for the cards, but plain paper will do.":
  "Card stock is best for the cards, but plain paper will do."
"Check the ruler on a sheet of cards against a real one. A card should measure **{size}**.":
  "Check the ruler on a sheet of cards against a real one. A card should measure **{size}**."
"Learn the game from these pages alone, and note whatever they leave unclear.":
  "Learn the game from these pages alone, and note whatever they leave unclear."
"The rules are not in this file: ask the designer for them.":
  "The rules are not in this file: ask the designer for them."
"Play, fill in the feedback form while it is fresh, and send back a photo of it and of your scores.":
  "Play, fill in the feedback form while it is fresh, and send back a photo of it and of your scores."
Playtest kit: Playtest kit
"Thank you for testing this game. Here is what to print, and what to do with it.":
  "Thank you for testing this game. Here is what to print, and what to do with it."
Part: Part
Pages: Pages
"Print, cut and play": "Print, cut and play"
You will also need: You will also need
Name: Name
Total: Total
Round: Round
Date: Date
Started: Started
Finished: Finished
Winner: Winner
Notes and rules questions: Notes and rules questions
"This form is for {game}.": "This form is for {game}."
Feedback: Feedback
Your name: Your name
Minutes played: Minutes played
Circle a number: Circle a number
The rules were: The rules were
confusing: confusing
clear: clear
Setup was: Setup was
a chore: a chore
quick: quick
The game felt: The game felt
too short: too short
too long: too long
The winner was decided by: The winner was decided by
luck: luck
skill: skill
I would play again: I would play again
never: never
gladly: gladly
"What was the best moment, and what was the dullest?":
  "What was the best moment, and what was the dullest?"
"Which rules did you look up, argue over or get wrong?":
  "Which rules did you look up, argue over or get wrong?"
"Did any card or plan seem too strong, or never worth using?":
  "Did any card or plan seem too strong, or never worth using?"
"If you could change one thing, what would it be?":
  "If you could change one thing, what would it be?"

# The captions of the kit's sheets
"sheet {number} of {total}": "sheet {number} of {total}"
"token sheet {number} of {total}": "token sheet {number} of {total}"
"{sheet}, backs": "{sheet}, backs"
2 inches: 2 inches
key: key
"{piece}, back": "{piece}, back"
"{sheet}, with its top to the right": "{sheet}, with its top to the right"
"Print every sheet at 100%, on one side of the paper, and check its ruler.":
  "Print every sheet at 100%, on one side of the paper, and check its ruler."
"Cut each along its solid lines at the left and top, as the picture stands.":
  "Cut each along its solid lines at the left and top, as the picture stands."
"Lay A1 down. Glue each next sheet on the strip beyond the dotted line.":
  "Lay A1 down. Glue each next sheet on the strip beyond the dotted line."
"Its small ticks must meet the points of the triangles.":
  "Its small ticks must meet the points of the triangles."
"Cut round the outer line.": "Cut round the outer line."
"Glue the face to the back.": "Glue the face to the back."
"Then {steps}.": "Then {steps}."
"fold into an upturned T, with the figures back to back, and glue":
  "fold into an upturned T, with the figures back to back, and glue"
"cut, fold, and glue the tabs inside": "cut, fold, and glue the tabs inside"
"print at 100%": "print at 100%"
"print at 100%, two-sided, flip on long edge": "print at 100%, two-sided, flip on long edge"
"print at 100%, two-sided, flip on short edge": "print at 100%, two-sided, flip on short edge"
"print at 100%, fold on the dashed line, glue, then cut":
  "print at 100%, fold on the dashed line, glue, then cut"
