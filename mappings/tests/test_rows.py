"""What every table must satisfy, whatever the headers say."""

import re
from collections import defaultdict

import pytest
from tables import rows

ROWS = rows.read_all()


def places(found):
    return [f"{row.place}: {row.cuda}" for row in found]


def grouped(key):
    groups = defaultdict(list)
    for row in ROWS:
        apart = ("field", "header", "prefix", "implied", "ptx")
        sort = row.kind if row.kind in apart else "identifier"
        groups[sort, row.cuda, row.attributes.get("takes"), key(row)].append(row)
    return groups.values()


def test_no_two_rows_have_the_same_name_and_condition():
    groups = grouped(lambda row: (row.attributes.get("args"), row.attributes.get("when")))
    assert [places(group) for group in groups if len(group) > 1] == []


def test_argument_counts_do_not_overlap():
    groups = [group for group in grouped(lambda row: row.attributes.get("when")) if len(group) > 1]
    assert groups
    overlapping = [
        places(group)
        for group in groups
        if any(sum(row.takes(count) for row in group) > 1 for count in range(40))
    ]
    assert overlapping == []


def test_no_difference_is_only_marked():
    """`differs` says nothing to a user. A difference gets an adapter, a form or a warning."""
    assert places(row for row in ROWS if "differs" in row.attributes) == []


def test_what_is_absent_or_warned_of_has_a_note():
    owing = [row for row in ROWS if not row.target or "warn" in row.attributes]
    assert owing
    assert places(row for row in owing if not row.note) == []


def test_no_draft_is_left_unreviewed():
    assert places(row for row in ROWS if re.search("REVIEW|TODO", row.note)) == []


def test_porting_a_second_time_renames_nothing():
    table = rows.Table(ROWS)
    renamed = [row for rows_of in table.by_name.values() for row in rows_of if row.target]
    again = [row for row in renamed if table.target(row.target) not in (None, row.target)]
    assert places(again) == []


def test_defaults_last_until_a_blank_line_and_yield_to_the_row():
    text = "@library x\n@with once=k common | why\na type -\nb type = once=j | own\n\nc type d\n"
    assert [(row.target, row.attributes, row.note) for row in rows.parse(text, "t.map")] == [
        (None, {"once": "k", "common": ""}, "why"),
        ("b", {"once": "j", "common": ""}, "own"),
        ("d", {}, ""),
    ]


def test_a_short_row_is_refused_with_its_line():
    with pytest.raises(rows.BadRow, match="t.map:2:"):
        list(rows.parse("# comment\ncudaMalloc hipMalloc\n", "t.map"))
