"""Reading a spreadsheet: from its file to a grid, a layout, headings, and a row for each name."""
