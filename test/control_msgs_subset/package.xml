<?xml version="1.0"?>
<package format="3">
  <name>control_msgs</name>
  <version>0.0.0</version>
  <description>The fields of control_msgs that spatial_nlu uses, for its tests.</description>
  <maintainer email="maintainers@spatial-nlu.example">The spatial_nlu maintainers</maintainer>
  <license>Apache-2.0</license>
  <member_of_group>rosidl_interface_packages</member_of_group>
  <export><build_type>ament_cmake</build_type></export>
</package>
