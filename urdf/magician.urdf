<?xml version="1.0"?>
<!-- A Dobot Magician, drawn as cylinders, with its origin on the rear arm's axis as in the Dobot's own frame.
     The `level` joint stands for the linkage that keeps the tool upright, and carries the forearm's limits. -->
<robot name="magician">
  <material name="paint"><color rgba="0.9 0.9 0.9 1"/></material>
  <link name="base_link">
    <inertial><mass value="2"/><inertia ixx="0.02" iyy="0.02" izz="0.02" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 -0.108" rpy="0 0 0"/><geometry><cylinder radius="0.085" length="0.06"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0 -0.108" rpy="0 0 0"/><geometry><cylinder radius="0.085" length="0.06"/></geometry></collision>
  </link>
  <link name="turret">
    <inertial><mass value="0.5"/><inertia ixx="0.005" iyy="0.005" izz="0.005" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 -0.025" rpy="0 0 0"/><geometry><cylinder radius="0.06" length="0.1"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0 -0.025" rpy="0 0 0"/><geometry><cylinder radius="0.06" length="0.1"/></geometry></collision>
  </link>
  <joint name="base" type="revolute">
    <parent link="base_link"/><child link="turret"/><origin xyz="0 0 0" rpy="0 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-1.5708" upper="1.5708" effort="30" velocity="3.14"/>
  </joint>
  <link name="rear_arm">
    <inertial><mass value="0.3"/><inertia ixx="0.003" iyy="0.003" izz="0.003" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0 0 0.0675" rpy="0 0 0"/><geometry><cylinder radius="0.025" length="0.16"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0 0.0675" rpy="0 0 0"/><geometry><cylinder radius="0.025" length="0.16"/></geometry></collision>
  </link>
  <joint name="rear" type="revolute">
    <parent link="turret"/><child link="rear_arm"/><origin xyz="0 0 0" rpy="0 0 0"/>
    <axis xyz="0 1 0"/><limit lower="0" upper="1.4835" effort="30" velocity="3.14"/>
  </joint>
  <link name="forearm">
    <inertial><mass value="0.3"/><inertia ixx="0.003" iyy="0.003" izz="0.003" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0.0735 0 0" rpy="0 1.5708 0"/><geometry><cylinder radius="0.02" length="0.16"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0.0735 0 0" rpy="0 1.5708 0"/><geometry><cylinder radius="0.02" length="0.16"/></geometry></collision>
  </link>
  <joint name="elbow" type="revolute">
    <parent link="rear_arm"/><child link="forearm"/><origin xyz="0 0 0.135" rpy="0 0 0"/>
    <axis xyz="0 1 0"/><limit lower="-1.05" upper="1.05" effort="30" velocity="3.14"/>
  </joint>
  <link name="hand">
    <inertial><mass value="0.2"/><inertia ixx="0.002" iyy="0.002" izz="0.002" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><origin xyz="0.035 0 0" rpy="0 1.5708 0"/><geometry><cylinder radius="0.018" length="0.07"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0.035 0 0" rpy="0 1.5708 0"/><geometry><cylinder radius="0.018" length="0.07"/></geometry></collision>
  </link>
  <joint name="level" type="revolute">
    <parent link="forearm"/><child link="hand"/><origin xyz="0.147 0 0" rpy="0 0 0"/>
    <axis xyz="0 1 0"/><limit lower="-1.5708" upper="0.1745" effort="30" velocity="3.14"/>
  </joint>
  <link name="flange">
    <inertial><mass value="0.1"/><inertia ixx="0.001" iyy="0.001" izz="0.001" ixy="0" ixz="0" iyz="0"/></inertial>
  </link>
  <joint name="wrist" type="revolute">
    <parent link="hand"/><child link="flange"/><origin xyz="0.0597 0 0" rpy="3.14159265 0 0"/>
    <axis xyz="0 0 -1"/><limit lower="-2.35" upper="2.35" effort="30" velocity="3.14"/>
  </joint>
</robot>
