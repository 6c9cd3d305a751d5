"""The events that belong to no one rule system."""

from tracker.core.events import pools, story, things, time

__all__ = ["pools", "story", "things", "time"]
