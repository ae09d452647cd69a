"""The spatial-nlu command."""
