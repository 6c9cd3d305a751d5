"""What this game stores beyond the core's own events."""
