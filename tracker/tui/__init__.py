"""The console, in Textual. It holds no rules."""

import os

# After a pause, Textual skips a frame. At 60 a second, a preview would lag its key by 35 ms.
os.environ.setdefault("TEXTUAL_FPS", "120")
