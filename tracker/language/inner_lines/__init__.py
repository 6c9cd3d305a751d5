"""Running the lines that a macro, a trigger, a timer or an effect holds."""
