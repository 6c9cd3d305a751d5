"""Between records and bytes. Only registered topics are ever read."""

from collections.abc import Callable, Iterable
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple, TypeVar

import msgpack
import msgspec
from eventsourcing.persistence import Mapper, StoredEvent, Transcoder

from tracker.engine.declarations.ruleset import Catalog
from tracker.engine.state.base import Event, State
from tracker.errors import Damaged
from tracker.store.entries import ENTRY_TOPIC, Entry, Rewound, packed, sealed_with, unseal
from tracker.store.upcasting import upcast_stored
from tracker.structs import replace

T = TypeVar("T")

UNREADABLE = (ValueError, TypeError, KeyError, IndexError, AttributeError, msgspec.MsgspecError)
"""What altered bytes can raise while they are decoded or folded."""


def unknown_topic(topic: object) -> Damaged:
    return Damaged(
        f'The campaign has an event "{str(topic)[:40]}" that this tracker does not know.'
        " It is damaged, or needs a newer tracker."
    )


def _undecodable(error: Exception) -> Damaged:
    return Damaged(f"Part of the campaign cannot be decoded ({error}).")


class MsgpackTranscoder(Transcoder):
    def encode(self, obj: Any) -> bytes:
        return packed(obj)

    def decode(self, data: bytes) -> Any:
        return msgpack.unpackb(data)


class Recorded(NamedTuple):
    """The library's domain event: an Event, a snapshot's State or an entry, in its stream."""

    originator_id: str
    originator_version: int
    content: Any


class SealedEntry(NamedTuple):
    """An entry with its digest. `body` is its bytes, which the digest covers."""

    entry: Entry
    digest: bytes
    body: bytes


@cache
def _decoder(kind: Any) -> Callable[[bytes], Any]:
    return msgspec.msgpack.Decoder(kind).decode


def _upcast(kind: type[Event], fields: dict[str, Any]) -> Event:
    """An event whose class has changed shape, from the fields that any version of it stored."""
    stored = fields.pop("class_version", 1)
    if stored > kind.class_version:
        raise Damaged(f'The event "{kind.TOPIC}" is from a newer tracker. Upgrade to open it.')
    for version in range(stored, kind.class_version):
        getattr(kind, f"upcast_v{version}_v{version + 1}")(fields)
    return msgspec.convert(fields, kind)


class Codec(Mapper[str]):
    """The library's mapper, for frozen records that are stored under stable topics."""

    def __init__(self, catalog: Catalog) -> None:
        super().__init__(MsgpackTranscoder())
        self.events = _by_name("TOPIC", [*catalog.events, Rewound])
        self.states = _by_name("TAG", catalog.states)

    @property
    def fingerprint(self) -> str:
        """Changes with the topics and the shapes of state, which is when caches go stale."""
        shapes = [(tag, kind.__struct_fields__) for tag, kind in self.states.items()]
        return sha256(repr((sorted(self.events), sorted(shapes))).encode()).hexdigest()[:16]

    def record(self, data: bytes, kind: type[T]) -> T:
        """Checks types as it decodes, which is faster than doing one after the other."""
        try:
            decoded: T = _decoder(kind)(data)  # type: ignore[arg-type]
        except UNREADABLE as error:
            raise _undecodable(error) from error
        return decoded

    def encode_event(self, event: Event) -> bytes:
        if event.class_version == 1:
            return self.transcoder.encode(event)
        versioned = {**msgspec.to_builtins(event), "class_version": event.class_version}
        return self.transcoder.encode(versioned)

    def decode_event(self, topic: str, data: bytes) -> Event:
        kind = self.events.get(topic)
        if kind is None:
            raise unknown_topic(topic)
        try:
            if kind.class_version == 1:
                event: Event = _decoder(kind)(upcast_stored(topic, data))
                return event
            return _upcast(kind, self.transcoder.decode(data))
        except UNREADABLE as error:
            raise _undecodable(error) from error

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        if isinstance(domain_event, StoredEvent):
            # An entry's events are encoded before they are saved, since its digest covers them.
            return domain_event
        id, version, content = domain_event
        if isinstance(content, Event):
            return StoredEvent(id, version, content.TOPIC, self.encode_event(content))
        return StoredEvent(id, version, ENTRY_TOPIC, sealed_with(content.digest, content.body))

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        content: SealedEntry | Event
        if stored_event.topic == ENTRY_TOPIC:
            digest, body = unseal(stored_event.state)
            content = SealedEntry(self.record(body, Entry), digest, body)
        else:
            content = self.decode_event(stored_event.topic, stored_event.state)
        return Recorded(str(stored_event.originator_id), stored_event.originator_version, content)


class SnapshotCodec(Mapper[str]):
    """The library's mapper for states, which are stored under their tags."""

    def __init__(self, codec: Codec) -> None:
        super().__init__(codec.transcoder)
        self._states = codec.states

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        id, version, state = domain_event
        return StoredEvent(id, version, state.TAG, packed(state))

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        fields = self.transcoder.decode(stored_event.state)
        state: State = msgspec.convert(fields, self._states[stored_event.topic])
        parts = {tag: msgspec.convert(part, self._states[tag]) for tag, part in state.parts.items()}
        return Recorded(state.id, stored_event.originator_version, replace(state, parts=parts))


def _by_name(attribute: str, kinds: Iterable[Any]) -> dict[str, Any]:
    named: dict[str, Any] = {}
    for kind in kinds:
        if named.setdefault(getattr(kind, attribute), kind) is not kind:
            raise TypeError(f"Two classes have the {attribute} {getattr(kind, attribute)}")
    return named
