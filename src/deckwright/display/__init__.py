"""The face, which is a display list, and what needs nothing but a face: pixels, SVG and a digest."""
