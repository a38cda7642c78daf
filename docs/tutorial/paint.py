"""Paints layouts/art/ID.jpg for each card, from its art notes: a subject and a light, such as `brig dusk`."""

import math
import random
from pathlib import Path

from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

import deckwright

WIDTH, HEIGHT, HORIZON = 825, 550, 360  # in the units that everything is drawn in
ZOOM = 1.44  # pixels to a unit, which gives 300 dpi in every stock style
PIXELS = round(WIDTH * ZOOM), round(HEIGHT * ZOOM)
FINE = 2  # shapes are drawn larger and then reduced, which smooths their edges
LAMP = "#ffe2a0"
LIGHTS = {  # the top of the sky, its middle, the horizon, and shadow
    "dawn": ("#4b6ea3", "#e3a9a6", "#ffe3b0", "#252c4d"),
    "day": ("#2a78b8", "#86c3e2", "#eaf6ee", "#12364f"),
    "dusk": ("#38285e", "#c9505a", "#ffc063", "#20142e"),
    "night": ("#070e2b", "#1b3566", "#5a8bb0", "#050a1a"),
    "storm": ("#131d26", "#3f5a61", "#b5c3a2", "#0a1217"),
    "mist": ("#6f8c98", "#b4c5c4", "#f1ecdb", "#31474f"),
}


def mix(first, second, share):
    pairs = zip(ImageColor.getrgb(first), ImageColor.getrgb(second), strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share):02x}" for a, b in pairs)


def oval(x, y, across, down=None):
    turns = [step * math.tau / 40 for step in range(40)]
    return [(x + across * math.cos(turn), y + (down or across) * math.sin(turn)) for turn in turns]


def box(x, y, width, height):
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def curve(start, pull, end):
    steps = [step / 12 for step in range(13)]
    axes = list(zip(start, pull, end, strict=True))
    return [tuple((1 - t) ** 2 * a + 2 * t * (1 - t) * b + t * t * c for a, b, c in axes) for t in steps]


def line(start, end, width=1.0):
    return [start, end, (end[0] + width, end[1] + width), (start[0] + width, start[1] + width)]


class Scene:
    def __init__(self, seed, light):
        self.light, self.between = light, random.Random(seed).uniform
        self.top, self.middle, self.glow, self.dark = LIGHTS[light]
        self.image = Image.new("RGB", PIXELS)
        self.x = self.between(370, 470)  # where the subject stands

    def paint(self, colour, shapes, blur=0, strength=1.0):
        scale = 1 / 4 if blur > 6 else FINE * ZOOM
        mask = Image.new("L", (round(WIDTH * scale), round(HEIGHT * scale)))
        pen = ImageDraw.Draw(mask)
        for shape in shapes:
            pen.polygon([(x * scale, y * scale) for x, y in shape], fill=round(255 * strength))
        if blur > 6:
            mask = mask.filter(ImageFilter.GaussianBlur(blur * scale)).resize(self.image.size, Image.BILINEAR)
        else:
            mask = mask.reduce(FINE).filter(ImageFilter.BoxBlur(blur * ZOOM))
        self.image.paste(colour, mask=mask)

    def shine(self, colour, x, y, radius):
        self.paint(colour, [oval(x, y, radius * 2.6)], blur=radius * 1.5 + 6, strength=0.65)
        self.paint(mix(colour, "white", 0.6), [oval(x, y, radius)])

    def sky(self, sun):
        between = self.between
        for y in range(round(HORIZON * ZOOM)):
            height = y / (HORIZON * ZOOM)
            upper = mix(self.top, self.middle, min(height / 0.62, 1))
            self.image.paste(mix(upper, self.glow, max(height - 0.62, 0) / 0.38), (0, y, PIXELS[0], y + 1))
        if self.light == "night":
            stars = [oval(between(0, WIDTH), between(0, 280), between(0.6, 1.7)) for _ in range(90)]
            self.paint("white", stars, strength=0.8)
        if sun and self.light != "storm":
            low = self.light in ("dawn", "dusk")
            x, y = between(630, 720), between(270, 320) if low else between(100, 150)
            self.shine(mix(self.glow, "white", 0.4), x, y, 40 if low else 24)
        for tone, blur in ((self.top, 14), (self.glow, 8), (self.glow, 3)):
            clouds = [
                (between(0, WIDTH), between(70, 310), between(70, 190), between(2, 5)) for _ in range(5)
            ]
            self.paint(
                tone, [oval(x, y, across, down * blur / 3) for x, y, across, down in clouds], blur, 0.3
            )
        for share in (0.2, 0.38):
            self.paint(mix(self.middle, self.dark, share), [self.rock(between(0, WIDTH), 260, 36, HORIZON)])

    def rock(self, x, across, height, foot, steep=2):
        steps = [step / 14 - 1 for step in range(29)]
        rises = [(1 - abs(step) ** steep) * height * self.between(0.86, 1.04) for step in steps]
        return [(x + step * across, foot - rise) for step, rise in zip(steps, rises, strict=True)]

    def reflect(self, waterline, since=None):
        """Mirror in the water all that was painted, or only what differs from the picture `since`."""
        mirror = self.image.copy()
        (width, height), waterline = PIXELS, round(waterline * ZOOM)
        for y in range(waterline, height):
            depth = (y - waterline) / ZOOM
            source = waterline - 1 - min(round(depth * 1.5 * ZOOM), waterline - 1)
            row = self.image.crop((0, source, width, source + 1))
            sway = round(math.sin(depth**0.8 * 1.3) * (1.5 + depth / 14) * ZOOM)
            if since:
                changed = ImageChops.difference(row, since.crop((0, source, width, source + 1))).convert("L")
                mirror.paste(row, (sway, y), changed.point(lambda level: min(level * 12, 120)))
            else:
                mirror.paste(row, (0, y))
                mirror.paste(row, (sway, y))
                shade = Image.new("L", row.size, min(70 + round(depth), 210))
                mirror.paste(mix(self.top, self.dark, 0.5), (0, y, width, y + 1), shade)
        self.image = mirror

    def weather(self):
        between = self.between
        for colour in (self.glow, self.dark):
            depths = [between(0, 1) ** 1.5 for _ in range(60)]
            ripples = [
                oval(between(0, WIDTH), HORIZON + 4 + 190 * d, 12 + 50 * d, 0.5 + 2 * d) for d in depths
            ]
            self.paint(colour, ripples, strength=0.25)
        if self.light == "storm":
            drops = [(between(0, WIDTH), between(-40, HEIGHT)) for _ in range(110)]
            self.paint(self.glow, [line((x, y), (x - 22, y + 52), 0.8) for x, y in drops], strength=0.22)
        if self.light == "mist":
            banks = [oval(between(0, WIDTH), between(310, 420), 220, 16) for _ in range(5)]
            self.paint(self.glow, banks, blur=18, strength=0.5)

    def hull(self, half):
        x = self.x
        deck = curve((x - half, 372), (x, 398), (x + half + 14, 364))
        self.paint(self.dark, [[*deck, (x + half - 24, 412), (x - half + 16, 412)]])
        stripe = curve((x - half + 5, 382), (x, 406), (x + half + 4, 375))
        self.paint(self.glow, [[*stripe, *((a, b + 2.5) for a, b in stripe[::-1])]], strength=0.6)
        self.shine(LAMP, x - half + 6, 362, 4)

    def sailing_ship(self, masts):
        half, cloth = 65 + 42 * masts, mix(self.glow, "white", 0.45)
        bow, rigging, sails, shadows = (self.x + half + 62, 346), [], [], []
        for mast in range(masts):
            x = self.x + (mast - (masts - 1) / 2) * 108
            top = self.between(85, 105) + 26 * (mast != masts // 2)
            rigging += [box(x - 2, top, 4, 392 - top), line((x, top), (self.x - half, 372))]
            rigging.append([(x, top), (x + 34, top + 5), (x, top + 12)])
            if masts == 1:
                sails.append([*curve((x - 5, top + 14), (x - 60, 220), (x - 122, 352)), (x - 5, 362)])
                shadows.append([*curve((x - 5, top + 14), (x - 16, 260), (x - 52, 358)), (x - 5, 362)])
            for tier in range(4 if masts > 1 else 0):
                step = (356 - top) / 4
                y, wide = top + 16 + tier * step, 22 + tier * 8
                foot = y + step - 7
                leech = curve((x - wide - 4, foot), (x - wide + 6, y + step / 2), (x - wide, y))
                belly = curve((x + wide, y), (x + wide + 20, y + step / 2), (x + wide + 6, foot))
                sails.append([*leech, *belly, *curve(belly[-1], (x + 6, foot - 16), leech[0])])
                shadows.append(
                    [*leech, *curve((x - wide / 2, y), (x, y + step / 2), (x - wide / 3, foot - 7))]
                )
                rigging.append(box(x - wide - 4, y - 2, 2 * wide + 8, 2.5))
        rigging += [line((self.x + half, 368), bow, 3), line((x, top), bow)]
        jib = (x + 0.16 * (bow[0] - x), top + 0.16 * (bow[1] - top))
        sails.append(
            [*curve(jib, (bow[0] - 30, 250), (bow[0] - 8, 338)), (x + (14 if masts == 1 else 72), 356)]
        )
        self.paint(self.dark, rigging)
        self.paint(cloth, sails)
        self.paint(self.top, shadows, strength=0.25)
        self.hull(half)

    def steamer(self):
        x, funnels = self.x, (self.x - 44, self.x + 22)
        puffs = [
            (one - n * 17, 232 - 30 * n**0.55 + self.between(-7, 7), n) for one in funnels for n in range(16)
        ]
        self.paint(self.dark, [oval(a, b, 10 + n * 1.8) for a, b, n in puffs], blur=9, strength=0.45)
        masts = [box(x + 130, 215, 4, 170), box(x - 135, 250, 4, 135), line((x + 131, 217), (x + 200, 366))]
        self.paint(self.dark, [*masts, *(box(one - 14, 240, 28, 90) for one in funnels)])
        self.paint("#c8503c", [box(one - 14, 256, 28, 20) for one in funnels])
        decks = [box(x - 112, 350, 224, 42), box(x - 82, 322, 176, 25), box(x + 52, 298, 42, 22)]
        self.paint(mix(self.glow, self.top, 0.2), decks)
        windows = [box(x - 100 + 19 * n, 359, 9, 11) for n in range(11)] + [box(x + 60, 303, 30, 8)]
        windows += [box(x - 72 + 19 * n, 329, 9, 10) for n in range(9)]
        self.paint(LAMP if self.light == "night" else self.dark, windows)
        self.hull(190)

    def lighthouse(self):
        x = self.x
        beams = [[(x, 136), (x + side, 70), (x + side, 190)] for side in (-600, 600)]
        self.paint(LAMP, beams, blur=7, strength=0.15 if self.light == "day" else 0.4)

        def storey(top, foot):
            upper, lower = (20 + (y - 160) / 12 for y in (top, foot))
            return [(x - upper, top), (x + upper, top), (x + lower, foot), (x - lower, foot)]

        self.paint(mix(self.glow, "white", 0.4), [storey(160, 370), box(x + 30, 322, 72, 50)])
        roof = [(x + 32, 324), (x + 36, 300), (x + 92, 300), (x + 110, 324)]
        self.paint(mix("#c8402f", self.dark, 0.25), [storey(192, 226), storey(262, 298), roof])
        self.paint(self.dark, [[(x - 20, 160), (x - 7, 160), (x - 12, 370), (x - 37, 370)]], strength=0.3)
        lantern = [box(x - 28, 152, 56, 9), [(x - 23, 120), (x, 94), (x + 23, 120)], box(x - 16, 120, 32, 34)]
        self.paint(self.dark, [*lantern, box(x + 62, 331, 11, 13), box(x - 3, 236, 8, 15)])
        self.shine(LAMP, x, 136, 13)
        self.paint(self.dark, [self.rock(x + 20, 210, 64, 412, 3), self.rock(x - 250, 44, 22, 412)])

    def village(self):
        x, between = self.x, self.between
        self.paint(mix(self.dark, self.middle, 0.25), [self.rock(x + 30, 380, 150, 412, 1.6)])
        spire = [(x + 12, 190), (x + 30, 112), (x + 48, 190)]
        self.paint(mix(self.glow, self.middle, 0.4), [box(x + 15, 190, 30, 110)])
        self.paint(self.dark, [spire, oval(x + 30, 208, 6, 9)])
        for row in range(3):
            houses = [
                (x + 52 * (n - 1.5 - row * 1.5) + between(0, 8), between(0, 20)) for n in range(4 + 3 * row)
            ]
            houses = [(left, 258 + row * 46 + drop) for left, drop in houses]
            for number, wall in enumerate((self.glow, "#c8604a", "#e2b558")):
                walls = [box(left, top, 42, 402 - top) for left, top in houses[(number + row) % 3 :: 3]]
                self.paint(mix(wall, self.top, 0.6 if self.light == "night" else 0.4 - row * 0.12), walls)
            self.paint(self.dark, [[(a - 5, b + 1), (a + 21, b - 24), (a + 47, b + 1)] for a, b in houses])
            windows = [
                box(a + side, b + 9, 8, 11) for a, b in houses for side in (8, 26) if between(0, 1) < 0.8
            ]
            self.paint(self.dark if self.light == "day" else LAMP, windows)
        self.paint(self.dark, [box(x - 290, 398, 700, 14)])

    def stacks(self):
        for number, shift in enumerate((170, -150, 10)):
            x, height = self.x + shift + self.between(-20, 20), self.between(150, 220) + 35 * number
            rock = self.rock(x, self.between(52, 76), height, 412, 4)
            tone = mix(self.dark, self.middle, 0.3 - 0.15 * number)
            self.paint(tone, [rock, self.rock(x, 110, 30, 412)])
            self.paint(self.glow, [[*rock[17:], (x + 34, 412), (x + 26, 412 - height / 2)]], strength=0.14)
        self.gulls(6, 13)

    def gulls(self, number=11, size=62):
        birds = []
        for bird in range(number):
            x, y = 170 + 560 * (bird * 0.618 % 1), 90 + 200 * bird / number + self.between(-12, 12)
            span = size * self.between(0.6, 1) * (1.2 - 0.8 * bird / number)
            for side in (-span, span):
                tip = (x + side, y - span * self.between(0, 0.4))
                upper = curve((x, y), (x + side * 0.4, y - span * 0.6), tip)
                birds.append(upper + curve(tip, (x + side * 0.4, y - span * 0.35), (x, y + span * 0.16)))
        self.paint(self.dark if self.light in ("dawn", "dusk", "mist") else "white", birds)

    def whale(self):
        x, halves = self.x, []
        for side in (-1, 1):
            stem = curve((x + 46 * side, 412), (x + 14 * side, 340), (x + 30 * side, 296))
            under = curve(stem[-1], (x + 170 * side, 290), (x + 192 * side, 168))
            over = curve(under[-1], (x + 150 * side, 206), (x + 70 * side, 200))
            halves.append([*stem, *under, *over, *curve(over[-1], (x + 14 * side, 200), (x, 236)), (x, 412)])
        drips = [(x + self.between(-150, 150), self.between(280, 380)) for _ in range(46)]
        self.paint(self.glow, [oval(a, b, 1.2, self.between(3, 16)) for a, b in drips], strength=0.7)
        self.paint(self.dark, halves)
        self.paint(self.glow, [self.rock(x, 100, 13, 414)], blur=2, strength=0.8)

    def lightning(self):
        bolts, forks = [], [(self.x, 0, 0, 7)]
        for x, y, lean, width in forks:
            while y < HORIZON - (7 - width) * 22:
                end = (x + lean + self.between(-24, 24), min(y + self.between(14, 34), HORIZON))
                bolts.append([(x, y), end, (end[0] + width, end[1]), (x + width, y)])
                x, y = end
                if width > 2 and self.between(0, 1) < width / 20:
                    forks.append((x, y, self.between(-34, 34), width / 2.2))
        self.paint("#cfdcff", [oval(self.x, 170, 110, 190)], blur=50, strength=0.45)
        self.paint("white", bolts, blur=6)
        self.paint("white", bolts)
        clouds = [oval(x, self.between(0, 50), 110, self.between(40, 75)) for x in range(0, WIDTH, 90)]
        self.paint(self.dark, clouds, blur=12, strength=0.85)

    def moon(self):
        self.shine("#ffd99a" if self.light == "dusk" else "#dfe9f2", self.x, 205, 108)
        seas = [(self.between(-58, 50), self.between(-62, 40), self.between(9, 30)) for _ in range(12)]
        self.paint(
            self.middle, [oval(self.x + a, 205 + b, size) for a, b, size in seas], blur=5, strength=0.2
        )

    def comet(self):
        x, y = self.x - 110, 250
        for spread, blur, strength in ((70, 18, 0.35), (24, 7, 0.5), (4, 2, 0.7)):
            tail = curve((x, y), (x + 240, y - 70), (x + 520, y - 240 + spread))
            tail += curve((x + 480, y - 240 - spread), (x + 220, y - 90 - spread / 2), (x, y - 6))
            self.paint("#e4f4ff", [tail], blur, strength)
        self.shine("#e4f4ff", x, y - 2, 11)

    def aurora(self):
        for colour, lift, strength in (("#b070e0", 90, 0.5), ("#38e8a8", 20, 0.7), ("#b8ffd8", 0, 0.45)):
            feet = [(x, 235 - lift + 48 * math.sin(x / 105 + self.x) - x / 25) for x in range(0, WIDTH, 7)]
            rays = [box(x, y, 7, -self.between(30, 70) - lift * 1.5 - 70 * bool(lift)) for x, y in feet]
            self.paint(colour, rays, blur=9 if lift else 4, strength=strength)


def picture(seed, subject, light):
    scene = Scene(seed, light)
    in_sky = subject in ("lightning", "moon", "comet", "aurora")
    scene.sky(sun=not in_sky)
    if in_sky:
        getattr(scene, subject)()
    scene.reflect(HORIZON)
    if not in_sky:
        empty = scene.image.copy()
        masts = {"sloop": 1, "brig": 2, "barque": 3}.get(subject)
        scene.sailing_ship(masts) if masts else getattr(scene, subject)()
        scene.reflect(412, since=empty)
    scene.weather()
    return scene.image


if __name__ == "__main__":
    project = Path(__file__).parent
    (project / "layouts/art").mkdir(exist_ok=True)
    for card in deckwright.load("game", root=project).cards:
        image = picture(card.id, *card.fields["art_notes"].split())
        image.save(project / f"layouts/art/{card.id}.jpg", quality=60, optimize=True)
