# A Universal Robots UR5e with a suction cup on a digital output, under ur_robot_driver.
# Metres and radians, in the table frame.
arm:
  urdf: ur5e.urdf
  flange_link: wrist_3_link
  base: [0.0, 0.55, 0.0]  # of base_link, which is turned half round from the pendant's Base
  base_yaw: -1.5707963
  joints: [shoulder_pan_joint, shoulder_lift_joint, elbow_joint, wrist_1_joint, wrist_2_joint, wrist_3_joint]
  home: [-0.45, -2.05, 1.65, -1.1708, -1.5708, 0.0]  # out of the camera's way
  max_velocity: [2.0, 2.0, 2.0, 2.5, 2.5, 2.5]
  max_acceleration: [5.0, 5.0, 5.0, 8.0, 8.0, 8.0]
  max_jerk: [100, 100, 100, 150, 150, 150]
gripper:
  kind: suction
  length: 0.15  # from the flange to the cup's lip
  diameter: 0.016
  force: 6  # newtons
driver:
  kind: ros2_control
  controller: scaled_joint_trajectory_controller
  description: robot_description  # it carries this robot's factory calibration
  gripper: {kind: ur_io, name: io_and_status_controller/set_io, pin: 0}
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
  payload: 0.3
