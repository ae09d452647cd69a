table: [0.6, 0.4]
objects:
  - {id: red, label: block, color: red, position: [0.2, -0.11, 0.02], size: [0.04, 0.04, 0.04]}
  - {id: green, label: block, color: green, position: [-0.2, 0.1, 0.02], size: [0.04, 0.04, 0.04], yaw: 0.4}
  - {id: big_yellow, label: block, color: yellow, position: [-0.08, 0.12, 0.025], size: [0.05, 0.05, 0.05]}
  - {id: small_yellow, label: block, color: yellow, position: [-0.22, -0.1, 0.015], size: [0.03, 0.03, 0.03]}
  - {id: seven, label: block 7, position: [-0.08, -0.1, 0.02], size: [0.04, 0.04, 0.04], yaw: -0.2}
  - {id: twelve, label: block 12, position: [0.05, -0.13, 0.02], size: [0.04, 0.04, 0.04]}
  - {id: bowl, label: bowl, color: blue, shape: bowl, position: [0.15, 0.06, 0.02], size: [0.14, 0.14, 0.04]}
