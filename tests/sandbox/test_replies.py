import io
import math
from typing import Any

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.sandbox import SandboxFault, Stopped, wire

values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**63)
    | st.floats(allow_nan=False)
    | st.text()
    | st.binary(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
)


@given(values)
def test_a_value_arrives_unchanged(value):
    stream = io.BytesIO()
    wire.send(stream, value, b"12345678")
    stream.seek(0)
    assert wire.receive_reply(stream, b"12345678", math.inf, Any) == value


@given(values, st.data())
def test_a_damaged_reply_is_valid_or_a_protocol_error(value, data):
    payload = bytearray(msgspec.msgpack.encode(value))
    at = data.draw(st.integers(0, len(payload)))
    payload[at : at + data.draw(st.integers(0, 2))] = data.draw(st.binary(max_size=6))
    try:
        reply = wire.decode_reply(bytes(payload), list[Any] | dict[str, Any])
    except Stopped as stopped:
        assert stopped.cause == "protocol"
    else:
        assert isinstance(reply, list | dict)


@pytest.mark.parametrize(
    "payload",
    [
        b"",
        b"\xdd\xff\xff\xff\xff",  # four billion items, it says
        b"\x91" * (wire.MAX_DEPTH + 1) + b"\x01",
        b"\x81\xa1k" * (wire.MAX_DEPTH + 1) + b"\x01",
        b"\x91" * 10**6 + b"\x01",
        b"\x81\x80\x01",  # a map as a key
        b"\xa1\xff",
        b"\xc7\x0c\xff" + bytes(4) + b"\x7f" * 8,  # a date out of range
        b"\x01\x01",
    ],
    ids=lambda payload: payload[:6].hex(),
)
def test_malformed(payload):
    with pytest.raises(Stopped, match="protocol"):
        wire.decode_reply(payload, Any)


def test_the_greatest_depth_is_accepted():
    assert wire.decode_reply(b"\x91" * wire.MAX_DEPTH + b"\x01", list)


def test_the_reply_is_validated(shell, box):
    with shell(box) as run:
        assert run("result = [1, float('inf')]", tuple[int, float]) == (1, math.inf)
        with pytest.raises(Stopped, match="protocol"):
            run("result = 'full marks'", int)


@pytest.mark.parametrize("forgery", ["b'\\xff' * 64", "frame.getvalue()"])
def test_a_frame_written_by_student_code_is_refused(shell, box, forgery):
    with shell(box) as run, pytest.raises(Stopped, match="protocol"):
        run(f"""
            import io
            from grader.sandbox import wire
            wire.send(frame := io.BytesIO(), True)
            for descriptor in range(3, 64):
                try: os.write(descriptor, {forgery})
                except OSError: pass
        """)


def test_student_code_cannot_blame_the_grader(shell, box):
    with shell(box) as run, pytest.raises(Stopped):
        run("from grader.sandbox import SandboxFault; raise SandboxFault('not my fault')")


@pytest.mark.parametrize("guest", ["grader.no_such_module:serve", "builtins:no_such_function"])
def test_a_missing_guest_is_our_fault(shell, box, guest):
    with pytest.raises(SandboxFault, match="no_such"), box.child(guest):
        pass
    with shell(box) as run:
        assert run("result = 1") == 1


def test_a_request_of_the_wrong_type_is_our_fault(box):
    with (
        box.child("grader.sandbox.canary_guest:serve") as child,
        pytest.raises(SandboxFault, match="Expected"),
    ):
        child.call("not decoys", Any)


def test_a_guest_can_ask_in_the_middle_of_a_request(box):
    with box.child("builtins:eval") as child:
        asking = "__import__('grader.sandbox.inside', fromlist=['']).exchange('name?') + '!'"
        assert child.call(asking, str) == "name?"
        assert child.call("Ada", str, check_folder=False) == "Ada!"


def test_a_child_beside_another_shares_its_folder(box):
    with box.child("builtins:eval", files={"note": b"hello"}) as first:
        with box.child("builtins:eval", beside=first, preload=["colorsys"]) as second:
            assert second.call("open('note').read()", str) == "hello"
            assert second.call("'colorsys' in __import__('sys').modules", bool)
        assert first.call("open('note').read()", str) == "hello"
