"""Bounds on what a project may ask for, far above real use. docs/limits.md states them."""

CARDS = 20_000  # different cards in a game
COPIES = 50_000  # printed cards or tokens in a game
RANGE = 10_000  # values in a range such as 1..12
MATCHES = 5_000_000  # cards times edits, or cards times roles
CELLS = 2_000_000  # in a table
PLAYERS = 100
YAML_NODES = 500_000  # values in a game file once its aliases are expanded
NESTING = 100  # levels of YAML, SVG or `extends`
TEXT_BYTES = 20_000_000  # a game file, table, layout or manual
WORKBOOK_BYTES = 50_000_000  # the cells of an XLSX or ODS file, unpacked
ART_BYTES = 200_000_000  # a picture, font or colour profile
IMAGE_PIXELS = 100_000_000
SVG_ELEMENTS = 200_000  # drawn for one face, counting each `<use>`
CONTRAST_RUNS = 500  # of letters on one face that `low-contrast` looks at
FILTER_WORK = 4_000  # pixels that an SVG filter reads for each one that it draws
TEXT_CHARACTERS = 100_000  # in one `<text>`
TEMPLATE_STEPS = 1_000_000  # loop turns and calls in one run of a template
NESTED_ITEMS = 1_000_000  # in the lists within one list of a template, counting each repeat
SIDE_INCHES = 40  # of a card or token
EXPRESSION = 2_000  # characters in a rule, an amount or a claim
SETUP_WORK = 1_000_000  # parts of piles handled, and steps of proof, over all player counts
OUTCOMES = 5_000  # combinations of shuffle-dependent counts in one claim
CACHE_BYTES = 2_000_000_000  # kept between builds, for all projects together
FIGURE_PIECES = 400  # cards or tokens in one picture of a manual
SPACES = 20_000  # in one grid or track of a layout
