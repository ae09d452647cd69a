"""Thin rclpy shells around the logic."""
