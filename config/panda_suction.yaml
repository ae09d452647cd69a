# A Franka Panda across the table from the operator, with a suction cup. Metres and radians, in the table frame.
arm:
  urdf: panda.urdf
  flange_link: panda_link8
  base: [0.0, 0.44, -0.23]  # below the top, the arm reaches both nearer and further
  base_yaw: -1.5707963
  joints: [panda_joint1, panda_joint2, panda_joint3, panda_joint4, panda_joint5, panda_joint6, panda_joint7]
  home: [0.0, -0.57, 0.0, -1.61, 0.0, 1.05, 0.785]  # out of the camera's way
  max_velocity: [2.0, 2.0, 2.0, 2.0, 2.4, 2.4, 2.4]
  max_acceleration: [7.5, 5.0, 7.5, 7.5, 10.0, 10.0, 10.0]
  max_jerk: [100, 100, 100, 100, 150, 150, 150]
gripper:
  kind: suction
  length: 0.15
  yaw: -0.7853982
  diameter: 0.016
  force: 6  # newtons
camera:
  position: [0.0, -0.75, 1.2]
  looks_at: [0.0, 0.0, 0.0]
  resolution: [800, 600]
table:
  size: [0.6, 0.4]
  color: [200, 172, 128]
