"""The console, in Textual. It holds no rules."""
