"""The conversation: act, ask or refuse."""
