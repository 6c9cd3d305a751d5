"""Who sees what. Every face that players see is built from this package's output alone.

policy: which things a viewer knows of, by what name, and whose figures they get.
wording: the words of a reply line, as a viewer gets them.
entries, postings, rolls: views of the log.
table, sheets: views of the present.

A view is a frozen record of plain values, which `msgspec.json.encode` takes as it is.
"""
