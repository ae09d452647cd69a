# A UFACTORY xArm 6 with the xArm Gripper, under xarm_ros2. Metres and radians, in the table frame.
arm:
  urdf: package://pybullet_data/xarm/xarm6_robot.urdf
  flange_link: link6
  base: [0.0, 0.42, 0.0]
  base_yaw: -1.5707963
  joints: [joint1, joint2, joint3, joint4, joint5, joint6]
  home: [0.0, -0.6, -1.2, 0.0, 1.8, 0.0]  # out of the camera's way
  max_velocity: [2.0, 2.0, 2.0, 2.5, 2.5, 2.5]
  max_acceleration: [6.0, 5.0, 6.0, 10.0, 10.0, 10.0]
  max_jerk: [100, 100, 100, 150, 150, 150]
gripper:
  kind: fingers
  joints: [left_finger, right_finger]
  length: 0.165  # from the flange to the fingertips
  body: [0.075, 0.16, 0.11]
  finger: [0.032, 0.012]  # width and thickness
  max_opening: 0.085
  force: 30  # newtons
driver:
  kind: ros2_control
  controller: xarm6_traj_controller
  description: robot_description
  joint_states: [xarm/joint_states]
  gripper: {kind: gripper_command, name: xarm_gripper/gripper_action, joint: drive_joint, open: 0.0, closed: 0.85}
camera:
  position: [0.0, -0.75, 1.2]  # roughly; calibration measures it
  looks_at: [0.0, 0.0, 0.0]
  resolution: [800, 600]
  topics:  # a RealSense, launched with align_depth.enable:=true
    color: /camera/camera/color/image_raw
    depth: /camera/camera/aligned_depth_to_color/image_raw
    info: /camera/camera/color/camera_info
table:
  size: [0.6, 0.4]
  color: [200, 172, 128]
safety:
  payload: 1.0
