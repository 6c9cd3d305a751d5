"""Spreadsheets: from a file to cells, from cells to a table with headings, and on to sheets."""
