"""Reading a line that is not spelt as the manual has it, from signatures and argument types.

`reader` is the way in. A line is cut into `tokens`, which `scope` looks up on the table. `matching`
fits them to each command's `grammar`, and `strict_lines` writes each fit as the manual would.
"""
