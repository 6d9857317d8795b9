"""Mail as programs really store it: deleted, quoted, signed, or wrapped by Exchange."""

import struct
from datetime import UTC, datetime

import msgforge
import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.serialization import Encoding, pkcs7
from hypothesis import given, settings
from hypothesis import strategies as st
from msgforge import _builder

from grader.intake.mail.formats import read_message
from grader.intake.mail.mime import LimitError
from grader.intake.mail.stores import read_mail
from grader.model.messages import Translator
from tests.support import SCRIPT, mail, mbox, write, zipped

WORK = {"tp.py": SCRIPT.encode()}
X500 = "/O=EXCHANGELABS/OU=GROUP (FYDIBOHF23SPDLT)/CN=RECIPIENTS/CN=7F3A-"


@pytest.mark.parametrize(
    ("header", "deleted"),
    [
        ("X-Mozilla-Status: 0009", True),
        ("X-Mozilla-Status: 0001", False),
        ("X-Mozilla-Status: 0001\nX-Mozilla-Status2: 00200000", True),
        ("X-Mozilla-Status: 0001\nX-Mozilla-Status2: 10000008", False),
        ("Status: RO\nX-Status: AD", True),
        ("X-Status: DELIVERED", False),
        ("X-Gmail-Labels: Opened,\n Trash,Category Personal", True),
        ("X-Gmail-Labels: =?UTF-8?Q?Corbeille,Cat=C3=A9gorie?=", True),
        ("X-Gmail-Labels: Inbox,Trash talk,Spam", False),
    ],
)
def test_mail_programs_flag_what_was_deleted(tmp_path, header, deleted):
    message = f"{header}\n".encode() + mail(1, "ana", body="X-Mozilla-Status: 0008").as_bytes()
    assert [each.deleted for each in read_mail(mbox(tmp_path / "Labs", message))] == [deleted]


def test_a_deleted_message_replaces_nothing(inbox):
    got = inbox(mail(1, "ana", files=WORK), mail(2, "ana", files={"tp.py": "x = 1"}, X_Mozilla_Status="0009"))
    assert ([each.files for each in got.work], got.aside) == ([WORK], {"2": "deleted"})


def test_a_maildir_flags_it_in_the_name_and_a_trash_folder_holds_nothing_else(tmp_path):
    data = mail(1, "ana").as_bytes()
    write(tmp_path, {f"box/cur/{name}": data for name in ("1.T!2,S", "2!2,ST", "3!2,FST")})
    assert [each.deleted for each in read_mail(tmp_path / "box")] == [False, True, True]
    assert [each.deleted for each in read_mail(mbox(tmp_path / "Corbeille.mbox", data))] == [True]


@settings(max_examples=40)
@given(
    st.lists(
        st.sampled_from(["From the lecture", ">From here", ">>From ", "> From", "x = 1", ""]), max_size=6
    )
)
def test_an_mbox_gives_back_the_lines_that_it_quoted(tmp_path_factory, lines):
    head, body = b"From: ana@example.org\nTo: prof@example.org\n\n", "\n".join([*lines, "end\n"])
    quoted = "".join(">" * line.lstrip(">").startswith("From ") + line for line in body.splitlines(True))
    box = mbox(tmp_path_factory.getbasetemp() / "quoted.mbox", head + quoted.encode(), head + b"next\n")
    assert [each.data for each in read_mail(box)] == [head + body.encode(), head + b"next\n"]


def test_a_line_that_the_mbox_did_not_quote_does_not_cut_a_script(inbox):
    script = f'"""\nFrom the lecture of Monday.\nNote: sums.\n"""\n{SCRIPT}'
    message = mail(1, "ana")
    message.add_attachment(script, filename="tp.py", cte="7bit")
    got = inbox(message, mail(2, "ben", files=WORK))
    assert ([each.files for each in got.work], got.aside) == ([{"tp.py": script.encode()}, WORK], {})


@pytest.fixture(scope="module")
def smime():
    """The attachment `smime.p7m` of each kind of message."""
    leaf = trustme.CA(key_type=trustme.KeyType.RSA).issue_cert(
        "ana@example.org", key_type=trustme.KeyType.RSA
    )
    certificate = x509.load_pem_x509_certificate(leaf.cert_chain_pems[0].bytes())
    key = serialization.load_pem_private_key(leaf.private_key_pem.bytes(), None)
    inner = mail(1, "", to="", files=WORK).as_bytes()
    signer = pkcs7.PKCS7SignatureBuilder().set_data(inner).add_signer(certificate, key, hashes.SHA256())
    return {
        "clear": signer.sign(Encoding.SMIME, [pkcs7.PKCS7Options.DetachedSignature]),
        "opaque": signer.sign(Encoding.DER, []),
        "encrypted": pkcs7.PKCS7EnvelopeBuilder()
        .set_data(inner)
        .add_recipient(certificate)
        .encrypt(Encoding.DER, []),
    }


def outlook(files, sender=("ana@example.org", "Ana Blanc"), cc=None):
    sent = datetime(2026, 11, 18, tzinfo=UTC)
    message = msgforge.Message("Lab", sender=sender, to=[("prof@example.org", "Prof")], cc=cc, sent=sent)
    for name, data in files.items():
        message.attach_bytes(name, data)
    return message.as_bytes()


@pytest.mark.parametrize("kind", ["clear", "opaque"])
def test_signed_messages_are_opened(take, tmp_path, smime, kind):
    files = {"smime.p7m": smime[kind]}
    got = take(write(tmp_path, {"a.msg": outlook(files), "b.eml": mail(2, "ben", files=files).as_bytes()}))
    assert ([each.files for each in got.work], got.aside) == ([WORK, WORK], {})


def test_an_encrypted_or_damaged_message_is_set_aside_with_its_cause(inbox, smime):
    wrapped = {
        "ana": smime["encrypted"],
        "ben": smime["opaque"][:300],
        "cle": tnef(("tp.py", WORK["tp.py"]))[:130],
    }
    got = inbox(*(mail(n, who, files={"smime.p7m": data}) for n, (who, data) in enumerate(wrapped.items())))
    assert got.aside == dict.fromkeys("012", "unreadable")
    causes = [Translator("en")(item.details[0]) for item in got.intake.set_aside]
    assert [("encrypted" in each, "damaged" in each) for each in causes] == [(1, 0), (0, 1), (0, 1)]


@pytest.mark.parametrize(
    "addresses",
    [
        {0x5D0A: "ana@example.org", 0x3FFA: "dan@example.org"},
        {0x3FFA: "ana@example.org"},
        {0x3FFA: "prof@example.org"},
        {},
    ],
)
def test_a_message_that_never_left_exchange_has_its_sender(take, tmp_path, monkeypatch, addresses):
    add = _builder._Props.add_unicode

    def as_exchange_does(properties, ole, parent, id, value):
        """msgforge writes the sender as an SMTP address too, and has no way to set other properties."""
        if id == 0x5D01:
            for other, address in addresses.items():
                add(properties, ole, parent, other, address)
        elif id != 0x5D02:
            add(properties, ole, parent, id, value)

    monkeypatch.setattr(_builder._Props, "add_unicode", as_exchange_does)
    data = outlook(WORK, (f"{X500}ANA", "Blanc, Ana"), [(f"{X500}BEN", "Ben Costa")])
    got = take(write(tmp_path, {"a.msg": data}))
    assert (got.groups, got.aside) == ({"a.msg": "ana ben"}, {})


def tnef(*files):
    """A `winmail.dat` by MS-OXTNEF. A file has a short name in the code page, and perhaps a long one."""

    def attribute(level, id, data):
        return struct.pack("<BII", level, id, len(data)) + data + struct.pack("<H", sum(data) % 65536)

    data = struct.pack("<IH", 0x223E9F78, 1) + attribute(1, 0x00089006, struct.pack("<I", 0x10000))
    data += attribute(1, 0x00069007, struct.pack("<II", 1252, 0))
    for short, content, *long in files:
        data += attribute(2, 0x00069002, bytes(14))
        data += attribute(2, 0x00018010, f"{short}\0".encode("cp1252")) + attribute(2, 0x0006800F, content)
        for name in (f"{each}\0".encode("utf-16-le") for each in long):
            value = struct.pack("<IHHII", 1, 0x001F, 0x3707, 1, len(name)) + name + bytes(-len(name) % 4)
            data += attribute(2, 0x00069005, value)
    return data


def test_winmail_dat_is_opened(inbox):
    files = (
        ("MONTP~1.PY", WORK["tp.py"], "mon tp ω.py"),
        ("été.txt", b"1"),
        ("a.zip", zipped({"b.py": "b = 1"})),
    )
    unnamed = mail(2, "ben")
    unnamed.add_attachment(tnef(files[0]), "application", "ms-tnef")
    got = inbox(mail(1, "ana", files={"winmail.dat": tnef(*files)}), unnamed)
    script = {"mon tp ω.py": WORK["tp.py"]}
    assert [each.files for each in got.work] == [{**script, "été.txt": b"1", "b.py": b"b = 1"}, script]


def test_wrappers_have_limits():
    nested = WORK["tp.py"]
    for _ in range(5):
        nested = tnef(("winmail.dat", nested))
    for data in (nested, tnef(*[("a", b"")] * 2000)):
        with pytest.raises(LimitError):
            read_message(mail(1, "ana", files={"winmail.dat": data}).as_bytes())
