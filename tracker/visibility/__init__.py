"""Who sees what. Every face that players see is built from this package's output alone.

policy: which things a viewer knows of, by what name, and whose figures they get.
wording: the words of a reply line, as a viewer gets them.
entries, postings, rolls: views of the log. consequences: what a step led to, for a recap.
table, things, turns, sheets: views of the present.
campaign_record, mentions: the campaign's record, with a page for each thing and what is open.
revealing_notes: warns the GM of public notes that name what has just been hidden.
memo: keeps the stats of a sheet from one entry to the next.
known: the table less all that players may not know, for reading their own lines on.

A view is a frozen record of plain values, which `msgspec.json.encode` takes as it is.
"""
