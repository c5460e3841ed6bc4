"""Checks that the OpenAPI specs and event schemas in one folder have only grown from those in another.

Usage: spec_growth.py OLD_FOLDER NEW_FOLDER

Whatever the old files say must still be said. Beyond that, a request may not be asked for more than before, and a
response may not promise less. Enum values may be added on both sides, since the API tells its clients to expect that.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

PROSE = {"description", "summary", "title", "example", "examples", "tags"}
UPPER_LIMITS = {"maximum", "exclusiveMaximum", "maxLength", "maxItems"}
LOWER_LIMITS = {"minimum", "exclusiveMinimum", "minLength", "minItems"}
# A request that was good can become bad if one of these appears.
RESTRICTIONS = UPPER_LIMITS | LOWER_LIMITS | {"pattern", "enum", "const", "additionalProperties"}


@dataclass(frozen=True)
class Place:
    """Where a comparison stands, in two whole files."""

    old_file: Any
    new_file: Any
    path: str
    in_request: bool = False
    # The references followed on the way here, so that a schema which holds itself is compared once.
    references: frozenset[str] = frozenset()

    def inside(self, key: str) -> "Place":
        return replace(self, path=f"{self.path} > {key}")


def follow(file: Any, node: Any) -> Any:
    """The node with its `$ref` written out."""
    if not isinstance(node, dict) or "$ref" not in node:
        return node
    target = file
    for key in node["$ref"].split("/")[1:]:
        target = target[key]
    return {**follow(file, target), **{key: value for key, value in node.items() if key != "$ref"}}


def without_other_strings(old: dict[str, Any], new: dict[str, Any], place: Place) -> dict[str, Any]:
    """Where an enum has become "that enum, or any other string", the enum."""
    if "enum" in old and new.get("anyOf", [])[1:] == [{"type": "string"}]:
        return dict(follow(place.new_file, new["anyOf"][0]))
    return new


def without_null_body(old: dict[str, Any], place: Place) -> dict[str, Any]:
    """Release 1 described a body that may be left out as one that may be JSON's null, which it refused."""
    if place.in_request and place.path.endswith("application/json > schema"):
        bodies = [choice for choice in old.get("oneOf", []) if choice != {"type": "null"}]
        if len(bodies) == 1:
            return dict(follow(place.old_file, bodies[0]))
    return old


def as_set(value: Any) -> set[Any]:
    return set(value) if isinstance(value, list) else {value}


def compare(old: Any, new: Any, place: Place) -> Iterator[str]:
    if isinstance(old, dict) and "$ref" in old:
        if old["$ref"] in place.references:
            return
        place = replace(place, references=place.references | {old["$ref"]})
    old, new = follow(place.old_file, old), follow(place.new_file, new)
    if isinstance(old, dict) and isinstance(new, dict):
        old, new = without_null_body(old, place), without_other_strings(old, new, place)
        yield from compare_objects(old, new, place)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for position, (old_item, new_item) in enumerate(zip(old, new, strict=True)):
            yield from compare(old_item, new_item, place.inside(str(position)))
    elif old != new:
        yield f"{place.path}: it was {json.dumps(old)}, and is {json.dumps(new)}"


def compare_named(old: dict[str, Any], new: dict[str, Any], place: Place) -> Iterator[str]:
    """For objects whose keys are names of the API's own, which may be the same words as the keywords."""
    for name, value in old.items():
        if name in new:
            yield from compare(value, new[name], place.inside(name))
        else:
            yield f"{place.path}: {name} is gone"


def compare_objects(old: dict[str, Any], new: dict[str, Any], place: Place) -> Iterator[str]:
    yield from compare_required(old.get("required"), new.get("required"), place)
    yield from compare_parameters(old.get("parameters", []), new.get("parameters", []), place)
    if "requestBody" not in old and new.get("requestBody", {}).get("required"):
        yield f"{place.path}: a body is now required"
    if place.in_request:
        yield from (f"{place.path}: {key} is a new restriction" for key in sorted(RESTRICTIONS & new.keys() - old))

    for key in sorted(old.keys() - PROSE - {"required", "parameters"}):
        if key in new:
            yield from compare_keyword(key, old[key], new[key], place)
        elif not (place.in_request and key in RESTRICTIONS):
            yield f"{place.path}: {key} is gone"


def compare_keyword(key: str, old: Any, new: Any, place: Place) -> Iterator[str]:
    if key == "properties":
        yield from compare_named(old, new, place)
    elif key == "enum":
        yield from (f"{place.path}: the value {value} is gone" for value in old if value not in new)
    elif key == "type" or key in UPPER_LIMITS | LOWER_LIMITS:
        narrower, wider = (old, new) if place.in_request else (new, old)
        if not is_within(key, narrower, wider):
            yield f"{place.path}: {key} was {old}, and is {new}"
    else:
        inside = place.inside(key)
        yield from compare(old, new, replace(inside, in_request=True) if key == "requestBody" else inside)


def is_within(key: str, narrower: Any, wider: Any) -> bool:
    if key == "type":
        return as_set(narrower) <= as_set(wider)
    return bool(narrower <= wider if key in UPPER_LIMITS else narrower >= wider)


def compare_required(old: Any, new: Any, place: Place) -> Iterator[str]:
    """`required` is a list of fields in a schema, and a boolean on a parameter or a body."""

    def names(required: Any) -> set[str]:
        return {"it"} if required is True else set(required or [])

    if place.in_request:
        yield from (f"{place.path}: {name} is now required" for name in sorted(names(new) - names(old)))
    else:
        yield from (f"{place.path}: {name} may now be missing" for name in sorted(names(old) - names(new)))


def compare_parameters(old: list[Any], new: list[Any], place: Place) -> Iterator[str]:
    old_named, new_named = ({f"{each['in']} {each['name']}": each for each in side} for side in (old, new))
    yield from compare_named(old_named, new_named, replace(place, in_request=True))
    for name in sorted(new_named.keys() - old_named.keys()):
        if new_named[name].get("required"):
            yield f"{place.path}: the new parameter {name} is required"


def breaks(old: Any, new: Any, name: str) -> Iterator[str]:
    place = Place(old, new, name)
    if "openapi" not in old:
        yield from compare(old, new, place)
        return
    yield from compare_named(old["paths"], new["paths"], place)
    yield from compare(old.get("security"), new.get("security"), place.inside("security"))
    # Their contents are compared where they are used. Their names are the types of a generated client.
    for kind, components in old["components"].items():
        gone = components.keys() - new["components"].get(kind, {}).keys()
        yield from (f"{name}: the component {component} is gone" for component in sorted(gone))


def main(old_folder: Path, new_folder: Path) -> int:
    names = sorted(path.relative_to(old_folder) for path in old_folder.rglob("*.json"))
    found = [] if names else [f"{old_folder} has no specs"]
    for name in names:
        if (new_folder / name).exists():
            old, new = (json.loads((folder / name).read_bytes()) for folder in (old_folder, new_folder))
            found += breaks(old, new, str(name))
        else:
            found.append(f"{name} is gone")
    print("\n".join(found) or f"The {len(names)} specs and event schemas have only grown.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
