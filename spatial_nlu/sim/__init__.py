"""The PyBullet cell. Nothing else knows its true state."""
