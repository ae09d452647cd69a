# A six-axis UFACTORY xArm, from its own URDF, with a two-finger gripper. Metres and radians, in the table frame.
arm:
  urdf: package://pybullet_data/xarm/xarm6_robot.urdf
  flange_link: link6
  base: [0.0, 0.42, 0.0]
  base_yaw: -1.5707963
  joints: [joint1, joint2, joint3, joint4, joint5, joint6]
  home: [0.0, -0.6, -1.1, 0.0, 1.7, 0.0]  # out of the camera's way
  max_velocity: [2.0, 2.0, 2.0, 2.5, 2.5, 2.5]
  max_acceleration: [6.0, 5.0, 6.0, 10.0, 10.0, 10.0]
  max_jerk: [100, 100, 100, 150, 150, 150]
gripper:
  kind: fingers
  joints: [left_finger, right_finger]
  length: 0.13  # from the flange to the fingertips
  body: [0.06, 0.12, 0.05]
  finger: [0.016, 0.005]  # width and thickness
  max_opening: 0.08
  force: 15  # newtons
camera:
  position: [0.0, -0.75, 1.2]
  looks_at: [0.0, 0.0, 0.0]
  resolution: [800, 600]
table:
  size: [0.6, 0.4]
  color: [200, 172, 128]
