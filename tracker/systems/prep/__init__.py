"""Preparation and memory, for every game: stat blocks, spreadsheets, items and notes."""
