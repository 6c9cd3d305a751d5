"""Loading and saving characters as spreadsheets, and loading them from stat blocks.

`loading` is the way in. `spreadsheets` and `blocks` each give `rows`, and `filling` applies those.
"""
