"""RGB-D frames to scenes."""
