"""The types of argument that commands take: how each is read, and what to suggest for it."""
