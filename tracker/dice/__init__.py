"""Dice notation, rolling from a given source of faces, and exact odds."""
