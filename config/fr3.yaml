# A Franka FR3 with the Franka Hand, under franka_ros2. Metres and radians, in the table frame.
arm:
  urdf: fr3.urdf
  flange_link: fr3_link8
  base: [0.0, 0.5, 0.0]
  base_yaw: -1.5707963
  joints: [fr3_joint1, fr3_joint2, fr3_joint3, fr3_joint4, fr3_joint5, fr3_joint6, fr3_joint7]
  home: [0.0, -0.9, 0.0, -2.3, 0.0, 1.4, 0.785]  # out of the camera's way
  max_velocity: [2.0, 1.0, 1.5, 1.25, 2.4, 1.5, 2.4]
  max_acceleration: [6.0, 2.5, 3.5, 4.0, 10.0, 5.5, 10.0]
  max_jerk: [100, 100, 100, 100, 150, 150, 150]
  tolerance: 0.005
gripper:
  kind: fingers
  joints: [fr3_finger_joint1, fr3_finger_joint2]
  length: 0.112  # from the flange to the fingertips
  yaw: -0.7853982
  body: [0.064, 0.206, 0.066]
  mesh: package://pybullet_data/franka_panda/meshes/visual/hand.obj
  finger: [0.021, 0.026]  # width and thickness
  max_opening: 0.08
  force: 20  # newtons
driver:  # or, without ROS drivers: {kind: franka, host: 172.16.0.2}
  kind: ros2_control
  controller: fr3_arm_controller
  joint_states: [franka/joint_states, franka_gripper/joint_states]
  gripper: {kind: franka, name: franka_gripper, joint: fr3_finger_joint1, open: 0.04, closed: 0.0}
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
  payload: 2.0
