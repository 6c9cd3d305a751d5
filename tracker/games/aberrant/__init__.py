"""Aberrant."""
