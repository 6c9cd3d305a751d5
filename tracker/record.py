"""The base of everything that is stored."""

from typing import dataclass_transform

from msgspec import Struct
from msgspec.structs import replace

__all__ = ["Record", "replace"]


@dataclass_transform(frozen_default=True)
class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable, typed value. Defaults are not stored, so they are part of the file format."""
