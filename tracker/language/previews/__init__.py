"""What a line would do, and its exact odds, worked out while it is typed."""
