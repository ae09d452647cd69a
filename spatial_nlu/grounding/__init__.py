"""Text and a scene to an object and a place: the Lang-UNet."""
