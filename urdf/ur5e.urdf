<?xml version="1.0"?>
<!-- A UR5e with its nominal lengths, drawn as cylinders. A real cell takes the robot's own description instead. -->
<robot name="ur5e">
  <material name="paint"><color rgba="0.7 0.78 0.85 1"/></material>
  <link name="base_link">
    <inertial><mass value="4"/><inertia ixx="0.04" iyy="0.04" izz="0.04" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0.05" rpy="0 0 0"/><geometry><cylinder radius="0.075" length="0.1"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0 0.05" rpy="0 0 0"/><geometry><cylinder radius="0.075" length="0.1"/></geometry></collision>
  </link>
  <link name="shoulder_link">
    <inertial><mass value="3.7"/><inertia ixx="0.037" iyy="0.037" izz="0.037" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0" rpy="0 0 0"/><geometry><cylinder radius="0.06" length="0.13"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0 0" rpy="0 0 0"/><geometry><cylinder radius="0.06" length="0.13"/></geometry></collision>
  </link>
  <joint name="shoulder_pan_joint" type="revolute">
    <parent link="base_link"/><child link="shoulder_link"/><origin xyz="0 0 0.1625" rpy="0 0 3.14159265"/>
    <axis xyz="0 0 1"/><limit lower="-6.2832" upper="6.2832" effort="150" velocity="3.14"/>
  </joint>
  <link name="upper_arm_link">
    <inertial><mass value="8.1"/><inertia ixx="0.081" iyy="0.081" izz="0.081" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="-0.2125 0 0.138" rpy="0 1.5708 0"/><geometry><cylinder radius="0.06" length="0.545"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="-0.2125 0 0.138" rpy="0 1.5708 0"/><geometry><cylinder radius="0.06" length="0.545"/></geometry></collision>
  </link>
  <joint name="shoulder_lift_joint" type="revolute">
    <parent link="shoulder_link"/><child link="upper_arm_link"/><origin xyz="0 0 0" rpy="1.57079633 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-6.2832" upper="6.2832" effort="150" velocity="3.14"/>
  </joint>
  <link name="forearm_link">
    <inertial><mass value="2.8"/><inertia ixx="0.028" iyy="0.028" izz="0.028" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="-0.19 0 0.007" rpy="0 1.5708 0"/><geometry><cylinder radius="0.05" length="0.49"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="-0.19 0 0.007" rpy="0 1.5708 0"/><geometry><cylinder radius="0.05" length="0.49"/></geometry></collision>
  </link>
  <joint name="elbow_joint" type="revolute">
    <parent link="upper_arm_link"/><child link="forearm_link"/><origin xyz="-0.425 0 0" rpy="0 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-3.1416" upper="3.1416" effort="150" velocity="3.14"/>
  </joint>
  <link name="wrist_1_link">
    <inertial><mass value="1.4"/><inertia ixx="0.014" iyy="0.014" izz="0.014" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 -0.015" rpy="0 0 0"/><geometry><cylinder radius="0.045" length="0.13"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0 -0.015" rpy="0 0 0"/><geometry><cylinder radius="0.045" length="0.13"/></geometry></collision>
  </link>
  <joint name="wrist_1_joint" type="revolute">
    <parent link="forearm_link"/><child link="wrist_1_link"/><origin xyz="-0.3922 0 0.1333" rpy="0 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-6.2832" upper="6.2832" effort="28" velocity="3.14"/>
  </joint>
  <link name="wrist_2_link">
    <inertial><mass value="1.3"/><inertia ixx="0.013" iyy="0.013" izz="0.013" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0" rpy="0 0 0"/><geometry><cylinder radius="0.045" length="0.11"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0 0" rpy="0 0 0"/><geometry><cylinder radius="0.045" length="0.11"/></geometry></collision>
  </link>
  <joint name="wrist_2_joint" type="revolute">
    <parent link="wrist_1_link"/><child link="wrist_2_link"/><origin xyz="0 -0.0997 0" rpy="1.57079633 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-6.2832" upper="6.2832" effort="28" velocity="3.14"/>
  </joint>
  <link name="wrist_3_link">
    <inertial><mass value="0.4"/><inertia ixx="0.004" iyy="0.004" izz="0.004" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 -0.025" rpy="0 0 0"/><geometry><cylinder radius="0.04" length="0.05"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0 -0.025" rpy="0 0 0"/><geometry><cylinder radius="0.04" length="0.05"/></geometry></collision>
  </link>
  <joint name="wrist_3_joint" type="revolute">
    <parent link="wrist_2_link"/><child link="wrist_3_link"/><origin xyz="0 0.0996 0" rpy="1.57079633 3.14159265 3.14159265"/>
    <axis xyz="0 0 1"/><limit lower="-6.2832" upper="6.2832" effort="28" velocity="3.14"/>
  </joint>
</robot>
