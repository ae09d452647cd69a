# Model-written kinds of structure. Two characters are one block's width, and [====] is a long block. A picture is from
# the `side`, or is `plans` of each level from the bottom up, with / between rows and | between levels.
# What neither can show is `cells`: x, y and level.
# A kind that repeats has a picture for each of three sizes: the first two may be shown, and the last never is.
# The `unseen` kinds are reported apart, and are not for tuning.
tuned:
  tower: {side: {3: "[]/[]/[]", 4: "[]/[]/[]/[]", 2: "[]/[]"}}
  row: {plans: {3: "[][][]", 4: "[][][][]", 5: "[][][][][]"}}
  staircase:
    side:
      2: "..[]/[][]"
      3: "....[]/..[][]/[][][]"
      4: "......[]/....[][]/..[][][]/[][][][]"
  pyramid:
    side:
      3: "..[]/.[][]/[][][]"
      2: ".[]/[][]"
      4: "...[]/..[][]/.[][][]/[][][][]"
  wall: {side: {3: "[][][]/[][][]", 4: "[][][][]/[][][][]", 5: "[][][][][]/[][][][][]"}}
  battlements:
    side:
      3: "[]..[]..[]/[][][][][]"
      2: "[]..[]/[][][]"
      4: "[]..[]..[]..[]/[][][][][][][]"
  arcade:
    side:
      2: ".[====][====]/[]....[]....[]"
      1: ".[====]/[]....[]"
      3: ".[====][====][====]/[]....[]....[]....[]"
  arch: {side: "[====]/[]..[]"}
  ell: {plans: "[]/[]/[][]"}
  cross: {plans: "..[]/[][][]/..[]"}
  square: {plans: "[][]/[][]"}
  chair: {side: "[]/[]/[][]"}
  gate: {side: "[====]/[]..[]/[]..[]"}
  podium: {side: "..[]/[][][]"}
  tee: {plans: "[][][]/..[]/..[]"}
  horseshoe: {plans: "[]..[]/[]..[]/[][][]"}
  mushroom: {side: "[====]/..[]/..[]"}
  well: {plans: "[][][]/[]..[]/[][][]"}
  cairn: {cells: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0], [0.5, 0.5, 1]]}
  corner: {plans: "[][]/[]|[]"}
  zigzag: {plans: {2: "[][]/..[][]", 3: "[][]/..[][]/....[][]", 4: "[][]/..[][]/....[][]/......[][]"}}
  fence: {plans: {3: "[]..[]..[]", 4: "[]..[]..[]..[]", 5: "[]..[]..[]..[]..[]"}}
  brickwork: {side: {3: ".[][]/[][][]", 4: ".[][][]/[][][][]", 5: ".[][][][]/[][][][][]"}}
  temple: {side: "..[]/[====]/[]..[]"}
unseen:
  aitch: {plans: "[]..[]/[][][]/[]..[]"}
  goalposts: {side: "[]..[]/[][][]"}
  hook: {plans: "[][][]/[]/[]"}
  lookout: {side: ".[]/.[]/[][]"}
  bench: {side: "[====]/[][][]"}
  barge: {side: "[]..[]/[====]"}
  keep: {plans: "[][]/[][]|[]"}
  ziggurat: {side: "....[]/..[][][]/[][][][][]"}
  comb: {plans: {3: "[][][][][]/[]..[]..[]", 2: "[][][]/[]..[]", 4: "[][][][][][][]/[]..[]..[]..[]"}}
  slant: {plans: {3: "[]/..[]/....[]", 4: "[]/..[]/....[]/......[]", 5: "[]/..[]/....[]/......[]/........[]"}}
  colonnade: {side: {3: "[]..[]..[]/[]..[]..[]", 2: "[]..[]/[]..[]", 4: "[]..[]..[]..[]/[]..[]..[]..[]"}}
  pavement: {plans: {3: "[][][]/[][][]", 4: "[][][][]/[][][][]", 5: "[][][][][]/[][][][][]"}}
