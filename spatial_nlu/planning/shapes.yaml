# A shape of size 1 is one part. Each size up adds a copy of the whole, shifted by each step that it `grows` by, in
# parts along x, y and z. A taught structure that repeats is extended in the same way. Where nothing stacks, z is y.
row: {grows: [[1, 0, 0]]}
column: {grows: [[0, -1, 0]]}
diagonal: {grows: [[1, 1, 0]]}
tower: {grows: [[0, 0, 1]]}
square: {grows: [[1, 0, 0], [0, -1, 0], [1, -1, 0]], gap: 0.012}
grid: {grows: [[1, 0, 0], [0, -1, 0], [1, -1, 0]], gap: 0.012, may_be_short: true}
group: {grows: [[1, 0, 0], [0, -1, 0], [1, -1, 0]], gap: 0.012, may_be_short: true}
pyramid: {grows: [[1, 0, 0], [0.5, 0, 1]], gap: 0.005}
staircase: {grows: [[1, 0, 0], [1, 0, 1]], gap: 0.005}
circle: {is_ring: true, gap: 0.012}
