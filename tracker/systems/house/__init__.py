"""What a table invents for itself: macros, triggers, random tables, and packs of them."""
