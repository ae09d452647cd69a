<?xml version="1.0"?>
<!-- A Franka FR3, up to its flange. It has the Panda's lengths, and borrows its shapes. Inertias are approximate. -->
<robot name="fr3">
  <material name="white"><color rgba="0.92 0.92 0.92 1"/></material>
  <link name="fr3_link0">
    <inertial><origin xyz="0 0 0"/><mass value="2.9"/><inertia ixx="0.02" iyy="0.02" izz="0.02" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/collision/link0.obj"/></geometry><material name="white"/></visual>
    <collision><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/collision/link0.obj"/></geometry></collision>
  </link>
  <link name="fr3_link1">
    <inertial><origin xyz="0 -0.04 -0.05"/><mass value="2.7"/><inertia ixx="0.02" iyy="0.02" izz="0.02" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/visual/link1.obj"/></geometry><material name="white"/></visual>
    <collision><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/collision/link1.obj"/></geometry></collision>
  </link>
  <joint name="fr3_joint1" type="revolute">
    <parent link="fr3_link0"/><child link="fr3_link1"/><origin xyz="0 0 0.333" rpy="0 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-2.7437" upper="2.7437" effort="87" velocity="2.175"/>
  </joint>
  <link name="fr3_link2">
    <inertial><origin xyz="0 -0.04 0.06"/><mass value="2.73"/><inertia ixx="0.02" iyy="0.02" izz="0.02" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/visual/link2.obj"/></geometry><material name="white"/></visual>
    <collision><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/collision/link2.obj"/></geometry></collision>
  </link>
  <joint name="fr3_joint2" type="revolute">
    <parent link="fr3_link1"/><child link="fr3_link2"/><origin xyz="0 0 0" rpy="-1.57079633 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-1.7837" upper="1.7837" effort="87" velocity="2.175"/>
  </joint>
  <link name="fr3_link3">
    <inertial><origin xyz="0.01 0.01 -0.05"/><mass value="2.04"/><inertia ixx="0.02" iyy="0.02" izz="0.02" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/visual/link3.obj"/></geometry><material name="white"/></visual>
    <collision><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/collision/link3.obj"/></geometry></collision>
  </link>
  <joint name="fr3_joint3" type="revolute">
    <parent link="fr3_link2"/><child link="fr3_link3"/><origin xyz="0 -0.316 0" rpy="1.57079633 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-2.9007" upper="2.9007" effort="87" velocity="2.175"/>
  </joint>
  <link name="fr3_link4">
    <inertial><origin xyz="-0.03 0.03 0.02"/><mass value="2.08"/><inertia ixx="0.02" iyy="0.02" izz="0.02" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/visual/link4.obj"/></geometry><material name="white"/></visual>
    <collision><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/collision/link4.obj"/></geometry></collision>
  </link>
  <joint name="fr3_joint4" type="revolute">
    <parent link="fr3_link3"/><child link="fr3_link4"/><origin xyz="0.0825 0 0" rpy="1.57079633 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-3.0421" upper="-0.1518" effort="87" velocity="2.175"/>
  </joint>
  <link name="fr3_link5">
    <inertial><origin xyz="0 0.04 -0.12"/><mass value="3"/><inertia ixx="0.02" iyy="0.02" izz="0.02" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/visual/link5.obj"/></geometry><material name="white"/></visual>
    <collision><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/collision/link5.obj"/></geometry></collision>
  </link>
  <joint name="fr3_joint5" type="revolute">
    <parent link="fr3_link4"/><child link="fr3_link5"/><origin xyz="-0.0825 0.384 0" rpy="-1.57079633 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-2.8065" upper="2.8065" effort="12" velocity="2.61"/>
  </joint>
  <link name="fr3_link6">
    <inertial><origin xyz="0.04 0 0"/><mass value="1.3"/><inertia ixx="0.005" iyy="0.005" izz="0.005" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/visual/link6.obj"/></geometry><material name="white"/></visual>
    <collision><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/collision/link6.obj"/></geometry></collision>
  </link>
  <joint name="fr3_joint6" type="revolute">
    <parent link="fr3_link5"/><child link="fr3_link6"/><origin xyz="0 0 0" rpy="1.57079633 0 0"/>
    <axis xyz="0 0 1"/><limit lower="0.5445" upper="4.5169" effort="12" velocity="2.61"/>
  </joint>
  <link name="fr3_link7">
    <inertial><origin xyz="0 0 0.08"/><mass value="0.4"/><inertia ixx="0.005" iyy="0.005" izz="0.005" ixy="0" ixz="0" iyz="0"/></inertial>
    <visual><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/collision/link7.obj"/></geometry><material name="white"/></visual>
    <collision><geometry><mesh filename="package://pybullet_data/franka_panda/meshes/collision/link7.obj"/></geometry></collision>
  </link>
  <joint name="fr3_joint7" type="revolute">
    <parent link="fr3_link6"/><child link="fr3_link7"/><origin xyz="0.088 0 0" rpy="1.57079633 0 0"/>
    <axis xyz="0 0 1"/><limit lower="-3.0159" upper="3.0159" effort="12" velocity="2.61"/>
  </joint>
  <link name="fr3_link8">
    <inertial><origin xyz="0 0 0"/><mass value="0.01"/><inertia ixx="1e-05" iyy="1e-05" izz="1e-05" ixy="0" ixz="0" iyz="0"/></inertial>
  </link>
  <joint name="fr3_joint8" type="fixed">
    <parent link="fr3_link7"/><child link="fr3_link8"/><origin xyz="0 0 0.107" rpy="0 0 0"/>
  </joint>
</robot>
