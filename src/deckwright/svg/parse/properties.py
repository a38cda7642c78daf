"""The names of the SVG that layouts and art may use."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
LEAST_LINE = "_least-line"  # marks a text whose own line height is the least that any of its lines has

INHERITED = _names("""
    color fill fill-opacity fill-rule clip-rule paint-order visibility marker-start marker-mid marker-end
    stroke stroke-width stroke-opacity stroke-linecap stroke-linejoin stroke-miterlimit stroke-dasharray
    stroke-dashoffset color-interpolation-filters
    font-family font-size font-weight font-style font-stretch font-variant font-variant-caps font-kerning
    font-variant-numeric font-variant-ligatures font-feature-settings font-variation-settings
    letter-spacing word-spacing line-height text-anchor text-align text-transform text-decoration
    text-decoration-line direction writing-mode white-space dominant-baseline baseline-shift lang
    paragraph-spacing hyphens quotes
""") | {XML_SPACE, XML_LANG, LEAST_LINE}

PROPERTIES = INHERITED | _names("""
    display opacity overflow transform transform-origin transform-box clip-path mask mask-type filter
    mix-blend-mode isolation vector-effect stop-color stop-opacity flood-color flood-opacity lighting-color
    shape-inside shape-padding inline-size min-font-size vertical-align alignment-baseline
    same-size background background-color background-image x y width height cx cy r rx ry
""")

ATTRIBUTES = PROPERTIES | _names("""
    id class style href d points x1 y1 x2 y2 dx dy rotate viewBox preserveAspectRatio version role
    textLength lengthAdjust pathLength startOffset side clipPathUnits shape-rendering text-rendering
    image-rendering color-rendering color-interpolation font-size-adjust enable-background unicode-bidi
    baseProfile zoomAndPan contentScriptType contentStyleType focusable target kerning clip color-profile
    font-variant-position font-variant-alternates font-variant-east-asian text-indent text-orientation
    text-decoration-color text-decoration-style stroke-alignment systemLanguage requiredFeatures
    gap padding grow marker focus zoom path
""")

SHAPES = _names("path rect circle ellipse line polyline polygon")
STACKS = _names("column row")
TEXTS = _names("text flowRoot")
NOT_DRAWN = _names("""
    defs symbol clipPath mask pattern marker filter linearGradient radialGradient style script title desc
    metadata view font font-face color-profile animate animateTransform animateMotion set
""")
BLEND_MODES = (
    *("normal", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge", "color-burn"),
    *("hard-light", "soft-light", "difference", "exclusion", "hue", "saturation", "color", "luminosity"),
)
