"""The choices that the network makes about a sentence."""

INTENTS = ("move", "pick", "no_place", "negated", "other", "several")

# Up to seven noun phrases: the object to move, two anchors, and the landmarks that single those out.
PHRASES = ("source", "anchor", "second", "source_mark", "anchor_mark", "source_mark2", "anchor_mark2")
TAGS = ("outside", "inside", "name", "negated")

# A phrase narrows the objects by name, then by relation to a landmark, then by group, and ranks what is left.
COMPASS = {
    "left": (-1, 0),
    "right": (1, 0),
    "front": (0, -1),
    "back": (0, 1),
    "front_left": (-1, -1),
    "front_right": (1, -1),
    "back_left": (-1, 1),
    "back_right": (1, 1),
}
PAIR_RELATIONS = (*COMPASS, "on", "under", "near", "row", "column")
RELATIONS = ("none", "between", *PAIR_RELATIONS)
FIXED_GROUPS = ("none", "alone", "stacked", "covered", "tower", "clear", "paired", "clustered")
LINE_GROUPS = tuple(f"{side}_line{n}" for n in (1, 2, 3) for side in ("left", "right", "front", "back"))
GROUPS = (*FIXED_GROUPS, *LINE_GROUPS, "in_row", "in_column")
FIXED_KEYS = ("none", *COMPASS, "big", "small", "tall", "short", "long", "high", "low", "centre", "outer", "lonely")
KEYS = (*FIXED_KEYS, "near_mark", "far_mark", "near_source", "far_source", "middle")
ORDINALS = 6

# A place takes its x and its y each from a reference, in a direction, at a magnitude.
REFERENCES = ("anchor", "second", "self", "table")
AXIS_FRAMES = (
    *((reference, reference) for reference in REFERENCES),
    ("anchor", "second"),
    ("second", "anchor"),
    ("anchor", "self"),
    ("self", "anchor"),
    ("table", "self"),
    ("self", "table"),
    ("anchor", "table"),
    ("table", "anchor"),
)
FRAMES = (*(x if x == y else f"{x}/{y}" for x, y in AXIS_FRAMES), "towards", "between", "map")
AXIS_REFERENCES = [[REFERENCES.index(name) for name in frame] for frame in AXIS_FRAMES]
ANCHORLESS_FRAMES = ("self", "table", "table/self", "self/table")
SIGNS = ((0, 0), *COMPASS.values())
DIRECTIONS = ("centre", *COMPASS, "any_side")

# A magnitude is a count of object-sized steps, or a distance that was read from the text.
STEPS = (0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.5, 6, 7, 8)
MAX_QUANTITIES = 3
MEASURES = ("gap", "centre", "diagonal")
MAGNITUDES = len(STEPS) + MAX_QUANTITIES * len(MEASURES)

SPREADS = (0.003, 0.008, 0.02)  # how loosely a place may be meant: standard deviations in metres
GRID = 24  # cells a side in the U-Net's map
