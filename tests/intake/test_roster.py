"""Rosters as spreadsheets save them and people type them."""

import csv
import io

import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader.intake.class_list import read_roster
from grader.model.errors import UserError
from grader.model.messages import Translator

EXPECTED = [("Maël Le Roy", "mael@example.org"), ("Zoé D'Arc", "zoe@example.org")]
ROWS = [["LE ROY", "Maël", "Mael@Example.org", "A"], ["D'Arc", "Zoé", " zoe@example.org ", "B"]]


def people(path):
    return [(student.name, student.email) for student in read_roster(path)[0].students]


@settings(suppress_health_check=list(HealthCheck))
@given(
    header=st.sampled_from(
        [
            ["Nom", "Prénom", "Courriel", "Groupe"],
            ["NOM DE FAMILLE", "PRENOM", "Adresse de courriel", "TP"],
            ["Last name", "First name", "E-mail address", "Section"],
            ["lastName", "firstName", "email", "Notes"],
            ["Surname", "Name", "Contact", ""],
        ]
    ),
    order=st.permutations(range(4)),
    delimiter=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    above=st.sampled_from([[], [["Liste des étudiants, 2026"], []], [["Étudiants"]]]),
    below=st.sampled_from([[], [["", "", "", ""]], [["Total : 2"]]]),
)
def test_any_saved_form_reads_alike(
    tmp_path, header, order, delimiter, encoding, ending, quoting, above, below
):
    text = io.StringIO()
    rows = [[row[n] for n in order] for row in (header, *ROWS)]
    writer = csv.writer(text, delimiter=delimiter, lineterminator=ending, quoting=quoting)
    writer.writerows([*above, *rows[:2], [], rows[2], *below])
    (tmp_path / "roster.csv").write_bytes(text.getvalue().encode(encoding))
    assert people(tmp_path / "roster.csv") == EXPECTED


def test_a_workbook_with_a_sheet_per_group(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "roster.xlsx") as workbook:
        workbook.add_worksheet("Read me").write(0, 0, "Lists for 2026")
        for number, row in enumerate(ROWS):
            sheet = workbook.add_worksheet()
            sheet.write_row(2, 1, ["N° étudiant", "Nom", "Prénom", "Mél"])
            sheet.write_row(3, 1, [22600100.0 + number, *row[:3]])
    assert people(tmp_path / "roster.xlsx") == EXPECTED
    assert read_roster(tmp_path / "roster.xlsx")[0].students[1].number == "22600101"


def test_a_second_address_is_the_same_student(tmp_path):
    (tmp_path / "r.csv").write_text(
        'Student,Email,Personal email\n"Roy, Max",max@example.org,m@example.net\n'
    )
    roster, _ = read_roster(tmp_path / "r.csv")
    assert roster.at("m@example.net") == roster.at("max+lab@example.org") == roster.named("max ROY")
    assert roster.students[0].name == "Max Roy"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Roy,Max,max@example.org", "row 1: no row of column names"),
        ("Nom,Prénom,Mail\nRoy,Max,max@example.org\nLi,Bo,bo.example.org", "row 3: `bo.example.org` is not"),
        (
            "Nom,Prénom,Mail\nRoy,Max,max@example.org\nLi,Bo,b o@example.org",
            "row 3: `b o@example.org` is not",
        ),
        (
            "Nom,Prénom,Mail\nRoy,Max,max@example.org\nLi,Bo,max@example.org",
            "row 3: `max@example.org` is given to",
        ),
        (
            "Nom,Prénom,Mail\nRoy,Max,max@example.org\nLi;Bo;bo@example.org",
            "row 3: the address is not in its",
        ),
        (
            'Nom,Prénom,Mail\nRoy,Max,max@example.org\n"Li,Bo,bo@example.org\nWu,Al,al@example.org',
            "row 3: a cell",
        ),
        ("Nachname,Prénom,Mail\nRoy,Max,max@example.org", "row 1: only one part of the name"),
        ("Nom,Prénom,Mail\n", "lists no student"),
    ],
)
def test_what_could_be_misread_is_an_error_with_its_row(tmp_path, text, said):
    (tmp_path / "r.csv").write_text(text, encoding="utf-8")
    with pytest.raises(UserError) as raised:
        read_roster(tmp_path / "r.csv")
    message = Translator("en")(raised.value.messages[0])
    assert "r.csv" in message
    assert said in message
