"""The commands that suit any game."""
