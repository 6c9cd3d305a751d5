"""How a command, a rule system and a game are declared."""
