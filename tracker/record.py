"""The base of everything that is stored."""

from collections.abc import Mapping
from typing import TypeVar, dataclass_transform

from msgspec import Struct
from msgspec.structs import replace

__all__ = ["Record", "replace", "without"]

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable, typed value. Defaults are not stored, so they are part of the file format."""


def without(mapping: Mapping[str, T], key: str) -> dict[str, T]:
    return {each: value for each, value in mapping.items() if each != key}
