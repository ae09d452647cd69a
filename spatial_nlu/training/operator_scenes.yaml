# The tables that the operator sentences are about.
toys:
  table: [0.7, 0.5]
  objects:
    - {id: red, label: block, color: red, position: [-0.2, -0.1, 0.02], size: [0.04, 0.04, 0.04]}
    - {id: green, label: block, color: green, position: [0.02, -0.14, 0.02], size: [0.04, 0.04, 0.04]}
    - {id: blue, label: block, color: blue, position: [-0.2, 0.1, 0.02], size: [0.04, 0.04, 0.04]}
    - {id: big, label: block, color: yellow, position: [-0.03, 0.15, 0.03], size: [0.06, 0.06, 0.06]}
    - {id: small, label: block, color: yellow, position: [0.2, -0.14, 0.015], size: [0.03, 0.03, 0.03]}
    - {id: bowl, label: bowl, color: white, shape: bowl, position: [0.18, 0.08, 0.02], size: [0.12, 0.12, 0.04]}
numbers:
  table: [0.6, 0.5]
  objects:
    - {id: n1, label: block 1, position: [-0.2, 0.12, 0.02], size: [0.04, 0.04, 0.04]}
    - {id: n2, label: block 2, position: [-0.06, 0.14, 0.02], size: [0.04, 0.04, 0.04]}
    - {id: n5, label: block 5, position: [0.1, 0.12, 0.02], size: [0.04, 0.04, 0.04]}
    - {id: n7, label: block 7, position: [-0.16, -0.03, 0.02], size: [0.04, 0.04, 0.04]}
    - {id: n12, label: block 12, position: [0.16, -0.02, 0.02], size: [0.04, 0.04, 0.04]}
    - {id: n15, label: block 15, position: [-0.08, -0.15, 0.02], size: [0.04, 0.04, 0.04]}
    - {id: n20, label: block 20, position: [0.1, -0.15, 0.02], size: [0.04, 0.04, 0.04]}
bench:
  table: [0.9, 0.6]
  objects:
    - {id: mug, label: mug, color: blue, shape: cylinder, position: [-0.3, 0.15, 0.045], size: [0.07, 0.07, 0.09]}
    - {id: wrench, label: wrench, position: [-0.28, -0.12, 0.0075], size: [0.12, 0.03, 0.015]}
    - {id: banana, label: banana, color: yellow, position: [-0.08, -0.18, 0.0175], size: [0.1, 0.04, 0.035]}
    - {id: phone, label: phone, color: black, position: [0.12, -0.16, 0.005], size: [0.06, 0.11, 0.01]}
    - {id: tray, label: tray, color: gray, shape: tray, position: [0.25, 0.15, 0.01], size: [0.2, 0.16, 0.02]}
    - {id: flange, label: flange, position: [-0.08, 0.16, 0.01], size: [0.05, 0.05, 0.02]}
    - {id: stapler, label: stapler, color: red, position: [0.32, -0.12, 0.02], size: [0.04, 0.09, 0.04]}
    - {id: gizmo, label: zorblat, position: [-0.15, 0.0, 0.02], size: [0.04, 0.04, 0.04]}
row:
  table: [0.8, 0.5]
  objects:
    - {id: r1, label: block, color: red, position: [-0.27, -0.14, 0.02], size: [0.04, 0.04, 0.04]}
    - {id: r2, label: block, color: red, position: [-0.13, -0.14, 0.0275], size: [0.055, 0.055, 0.055]}
    - {id: r3, label: block, color: red, position: [0.01, -0.14, 0.015], size: [0.03, 0.03, 0.03]}
    - {id: r4, label: block, color: red, position: [0.15, -0.14, 0.0225], size: [0.045, 0.045, 0.045]}
    - {id: g1, label: block, color: green, position: [-0.2, 0.12, 0.02], size: [0.04, 0.04, 0.04]}
    - {id: g2, label: block, color: green, position: [0.18, 0.12, 0.02], size: [0.04, 0.04, 0.04]}
    - {id: ball, label: ball, color: orange, shape: sphere, position: [0.26, 0.12, 0.02], size: [0.04, 0.04, 0.04]}
    - {id: cup, label: cup, color: white, shape: cylinder, position: [-0.29, 0.12, 0.035], size: [0.06, 0.06, 0.07]}
    - {id: bowl, label: bowl, color: blue, shape: bowl, position: [0.0, 0.1, 0.02], size: [0.13, 0.13, 0.04]}
