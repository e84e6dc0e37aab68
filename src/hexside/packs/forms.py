"""The types of a scenario's keys, described so that the browser can make a form of them."""

import ast
import inspect
from collections.abc import Collection
from functools import cache
from itertools import pairwise
from textwrap import dedent
from typing import Any

import msgspec
from msgspec import inspect as types

Shape = dict[str, Any]


def shape_of(kind: type, without: Collection[str] = ()) -> Shape:
    """Fields named in `without` are marked as hidden."""
    return _shape(types.type_info(kind), without)


def _shape(type: types.Type, without: Collection[str]) -> Shape:
    match type:
        case types.BoolType():
            return {"kind": "flag"}
        case types.IntType() | types.FloatType():
            return {"kind": "number", "least": type.ge}
        case types.DateType():
            return {"kind": "date"}
        case types.LiteralType():
            return {"kind": "choice", "choices": type.values}
        case types.VarTupleType() | types.ListType() | types.FrozenSetType():
            return {"kind": "list", "item": _shape(type.item_type, without)}
        case types.TupleType():
            return {"kind": "list", "item": _shape(type.item_types[0], without), "length": len(type.item_types)}
        case types.DictType():
            return {"kind": "map", "item": _shape(type.value_type, without)}
        case types.StructType():
            return _record(type, without)
        case types.UnionType():
            kinds = [_shape(each, without) for each in type.types if not isinstance(each, types.NoneType)]
            if len(kinds) == 1:
                return kinds[0]
            return {"kind": "either", "records": kinds} if kinds[0]["kind"] == "record" else {"kind": "any"}
    return {"kind": "text"}


def _record(type: types.StructType, without: Collection[str]) -> Shape:
    notes = {name: note for base in reversed(type.cls.__mro__) for name, note in _notes(base).items()}
    fields = [
        {
            "key": field.encode_name,
            "help": notes.get(field.name, ""),
            "required": field.required,
            "usual": None if field.default is msgspec.NODEFAULT else field.default,
            "hidden": field.name in without,
            **_shape(field.type, without),
        }
        for field in type.fields
    ]
    return {"kind": "record", "fields": fields, "tag": type.tag and [type.tag_field, type.tag]}


@cache
def _notes(kind: type) -> dict[str, str]:
    """The docstring under each field, which Python does not keep."""
    try:
        definition = ast.parse(dedent(inspect.getsource(kind))).body[0]
    except (OSError, TypeError):
        return {}
    return {
        field.target.id: str(note.value.value).replace("`", "").replace("None", "Empty")
        for field, note in pairwise(getattr(definition, "body", ()))
        if isinstance(field, ast.AnnAssign) and isinstance(field.target, ast.Name)
        if isinstance(note, ast.Expr) and isinstance(note.value, ast.Constant)
    }
