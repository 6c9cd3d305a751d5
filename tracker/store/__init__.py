"""One campaign in one SQLite file: event streams, the journal, and caches."""
