# A Dobot Magician with its suction cup, under an overhead webcam, as in the Lang-UNet paper.
# Metres and radians, in the table frame.
arm:
  urdf: magician.urdf
  flange_link: flange
  base: [0.0, 0.235, 0.138]  # of the rear arm's axis
  base_yaw: -1.5707963
  joints: [base, rear, elbow, level, wrist]
  home: [1.45, 0.3, -0.1, -0.2, -1.45]  # turned aside; rear, elbow and level add up to zero
  max_velocity: [0.8, 1.0, 2.0, 1.0, 2.0]
  max_acceleration: [4.0, 4.0, 8.0, 4.0, 8.0]
  max_jerk: [100, 100, 200, 100, 200]
gripper:
  kind: suction
  length: 0.07  # from the wrist's axis to the cup's lip
  diameter: 0.02
  force: 3  # newtons
driver: {kind: dobot, port: /dev/ttyUSB0}
camera:
  position: [0.0, 0.0, 0.7]  # roughly; calibration measures it
  looks_at: [0.0, 0.0, 0.0]
  resolution: [640, 480]
  topics: {color: image_raw, depth: null, info: null}
  field_of_view: 1.05
table:
  size: [0.26, 0.13]
  color: [200, 172, 128]
  flat: true
safety:
  payload: 0.25
