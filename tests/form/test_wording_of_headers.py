"""Ways of writing a header, right and wrong. ` // ` stands for a line break. All people are made up."""

import pytest

TITLE = "TP perceptron"
PURPOSE = "Ce programme apprend les poids par descente de gradient"
AUTHORS = "Auteurs : Ada Verne et Noé Quill"
DATE = "12/03/2027"


def rows(table):
    return [line for line in table.splitlines() if line]


def script(*lines):
    return "".join(f"# {line}\n" for line in " // ".join(lines).split(" // ")) + "print(1)\n"


def lacking(verdict):
    return {item.id.split(".")[-1] for f in verdict.findings for item in f.message.fields["items"]}


DATES = """
12/03/27
2/3/2027
12-03-2027
12.03.2027
12 / 03 / 2027
12 03 2027
2027-03-12
2027/03/12
20270312
03/28/2027
le 12/03
Date : 12/3
12 mars
1er février 2027
1 fevrier 27
Vendredi 12 Mars 2027
12 déc. 2027
12-Mar-2027
12mars2027
mars 2027
03/2027
Lille, le 12 mars 2027
March 12th, 2027
12th of March 2027
Created on Fri Mar  5 08:01:02 2027
Date de réalisation : 12 et 19 mars 2027
Date : // 12/03/2027
Date : 2027
Date : douze mars deux mille vingt-sept
@date 2027-03-12T10:00:00
Réalisé du 12 au 19/03/2027
"""

NO_DATE = """
Date :
Date : ???
Date : JJ/MM/AAAA
Date : à compléter
Année 2026-2027
L3 2026/2027
Python 3.11.7
version 1.2.10
Groupe 2/3
"""

PEOPLE = """
Ada Verne
Ada VERNE, Noé QUILL
VERNE Ada & QUILL Noé
Verne / Quill
Ada Verne - Noé Quill
Ada Verne // Noé Quill
A. Verne et N. Quill
Ada V. et Noé Q.
Ada et Noé
ada verne et noe quill
ada verne
Jean-Éric de La Tour, Maëlys N'Diaye
Ada d'Argent et Noé van der Quill
Clément Lesage et Dominique Petit
Ada Petit
Le Thi Mai
Mai Nguyen
Ada Verne (22104567), Noé Quill (22109876)
Ada Verne, groupe 2
Ada Verne L3 Info
Groupe 4 : Ada Verne, Noé Quill
Groupe B - Ada Verne
Binôme : Ada + Noé
binome 7 : verne quill
Auteur(s) : averne
Auteur·ices : Ada, Noé
Auteurs : // - Ada Verne // - Noé Quill
Auteurs Ada Verne et Noé Quill
Auteurs ........ Ada Verne
Nom : Verne // Prénom : Ada
Noms : verne, quill
Étudiantes : Ada et Zoé
@author: averne
:author: averne
Par Ada Verne
par Ada
fait par ada et noé
Travail réalisé en binôme par Ada Verne et Noé Quill
Travail de Ada Verne et Noé Quill
Ada Verne (seule, mon binôme était absent)
Written by Ada Verne
(c) Ada Verne
ada.verne@example.org
Ada Verne <ada@example.org>
Ада Верн
"""

NO_PEOPLE = """
Auteurs :
Auteurs : XXX
Auteurs : ...
Auteurs : à compléter
Auteur : <votre nom>
@author: etudiant
@author: %(username)s
Groupe 2
Groupe : 2
Binôme 7
Binôme : 7
Université de Lille
L3 Informatique
Intelligence Artificielle
Descente de Gradient Stochastique
Enseignant : Paul Maitre
ET, OU, NON-ET, NON-OU
fonctions logiques et iris
portes logiques
On apprend par DGS
Apprentissage par Descente de Gradient
Algorithme de Rosenblatt
"""

COMPLETE = """
Naive Bayes, ex10 // Purpose: classifies texts. // Author: Ada Verne // Date: 2027-03-12
Widrow Hoff, Delta Rule // But : ajuste des poids // Auteur : Ada Verne // 12/03/2027
TP 3 : perceptron, apprendre les poids par descente de gradient - Ada Verne, Noé Quill - 12/03/2027
Perceptron | calcul des poids par DGS | Ada Verne | 12/03/2027
TP perceptron (calcul des poids par descente de gradient), Ada Verne et Noé Quill, 12/03/2027
Titre : Perceptron ; Objet : DGS ; Auteurs : Ada ; Date : 12/03/2027
Titre : Perceptron   Objet : DGS   Auteurs : Ada   Date : 12/03/2027
TITRE // Perceptron // OBJET // DGS // AUTEURS // Ada // DATE // 12/03/2027
Ada Verne // Noé Quill // 12/03/2027 // TP3 // On cherche les poids d'un perceptron
Perceptron Simple // Apprentissage des poids par DGS // Ada Verne // 12/03/2027
Neurone Formel // Apprentissage des poids par DGS // Ada Verne // 12/03/2027
Descente de Gradient Stochastique // Apprend les portes logiques // Ada Verne // 12/03/2027
perceptron.py // Recherche des poids par descente de gradient // Ada Verne // 12/03/2027
Fichier : tp3.py // But : apprendre // Ada Verne // 12/03/2027
Projet : perceptron // Rôle : apprendre // Ada Verne // 12/03/2027
TP3 // Sujet : recherche des poids d'un perceptron // Objectif : la DGS // Ada Verne // 12/03/2027
TP3 - Perceptron // DGS sur les iris // Ada Verne // 12/03/2027
TP3 - Perceptron // Implémentation de la DGS // Ada Verne // 12/03/2027
TP perceptron // Données : on apprend les portes logiques puis les iris // Ada Verne // 12/03/2027
TP perceptron v1 // Version qui s'arrête quand les erreurs stagnent // Ada Verne // 12/03/2027
Fonctions du TP // Fonctions de calcul de la sortie pour une donnée // Ada Verne // 12/03/2027
Données du TP // Données des portes logiques et des iris // Ada Verne // 12/03/2027
Perceptron. Ce script, écrit par Ada Verne le 12 mars 2027, apprend les poids par DGS.
TP perceptron // Écrit par Ada Verne le 12 mars 2027 pour apprendre les poids par DGS.
TP perceptron // Nous, Ada Verne et Noé Quill, avons programmé la DGS le 12 mars 2027.
TP perceptron // Ada Verne et Noé Quill ont écrit ce programme le 12/03/2027. Il apprend les poids.
**Perceptron** // **Auteurs** : Ada // **Date** : 12/03/2027 // *Objet* : la DGS
╔══════╗ // ║ Perceptron ║ // ║ But : la DGS ║ // ║ Ada Verne, 12/03/2027 ║ // ╚══════╝
Perceptron lab // Learns the weights with SGD. // Ada Verne, March 2027
TP perceptron // Jean-Éric de La Tour, Maëlys N'Diaye // 12/03/2027 // DGS sur iris
TP Perceptron -- Mehdi EL AMRANI, Lou-Anne LE BRIS -- 18 nov 2026 // Calcul des poids par DGS
Objet : calcul des poids // Titre : perceptron // Binôme : DUPONT / DURAND // Le 3 décembre
But : calcul des poids // Perceptron et DGS // Binôme : DUPONT / DURAND // Le 3 décembre
Module perceptron // Regroupe les fonctions d'apprentissage // T. Morel - J. Caron // nov. 2026
Module : perceptron // Description : fonctions d'apprentissage // T. Morel - J. Caron // nov. 2026
Le perceptron // ce script fait apprendre un perceptron // mathis & kenza // 19/11/2026
Apprentissage Supervisé // Le but est de trouver les poids // Mathis Roy // 19/11/2026
Tests du perceptron // Lance la v0 et la v1 sur les jeux de données // Mathis Roy // 19/11/2026
Dessins // Les fonctions fournies par le sujet, plus notre fonction de tracé // Mathis Roy // 19/11/2026
TP 3 // Objet : DGS // Mathis Roy // 19/11/2026
v1.py // Même chose que v0 mais s'arrête sur le XOR // Mathis Roy // 19/11/2026
TP perceptron // Mathis Roy // 19/11/2026 // v0 : cas séparable // v1 : cas non séparable
TP perceptron // Auteurs : Mathis Roy, Eva Lin    Date : 19/11/2026 // But du TP : trouver les poids
TP perceptron // Qui : Mathis et Eva // Quand : 19/11/2026 // Quoi : trouver les poids
TP perceptron // Mathis Roy, Eva Lin, 19/11/2026, calcul des poids par DGS
TP perceptron par Mathis Roy et Eva Lin (19/11/2026) : calcul des poids par DGS
TP perceptron // Calcul des poids par DGS // mathis roy - eva lin // jeudi 19 novembre
TP perceptron // Calcul des poids par DGS // Mathis - Eva // jeudi 19 novembre
TP perceptron // Calcul des poids par DGS // Mathis // jeudi 19 novembre
TP perceptron // Calcul des poids par DGS // ROY Mathis 22001234 TD2 // 19/11/2026
TP perceptron // Calcul des poids par DGS // L2 Info - Mathis Roy // 19/11/2026
TP perceptron // Calcul des poids par DGS // L2 Info Mathis Roy et Eva Lin // 19/11/2026
TP perceptron // Calcul des poids par DGS // Binôme 12 (Roy, Lin) // 19/11/2026
TP perceptron // Calcul des poids par DGS // Auteurs : M. R. et E. L. // 19/11/2026
TP perceptron // Calcul des poids par DGS // Léa Mai et Jan Li // 19/11/2026
TP perceptron // Calcul des poids par DGS // Wu Li, Bo Xu // 19/11/2026
TP perceptron // Calcul des poids par DGS // Roy M., Lin E. // 19/11/2026
TP perceptron // Calcul des poids par DGS // Auteurs : Roy, Lin // Dernière modification : 19 nov.
Date : 19/11/2026 // Auteurs : Roy // TP perceptron // Note : ce programme calcule les poids par DGS
"""

INCOMPLETE = """
purpose | TP perceptron // Ada Verne // 12/03/2027
purpose | TP3 - Recherche des poids d'un perceptron // Ada Verne // 12/03/2027
purpose | TP : recherche des poids d'un perceptron - Ada Verne et Noé Quill - 12/03/2027
purpose | Titre : Perceptron // Objet : // Auteurs : Ada // Date : 12/03/2027
purpose | Titre : recherche des poids d'un perceptron par descente de gradient // Auteurs : Ada // 12/03/2027
purpose | TP perceptron // L3 Informatique, Université de Lille // Ada Verne // 12/03/2027
purpose | Intelligence artificielle // TP perceptron // Ada Verne // 12/03/2027
purpose | TP perceptron // Ada Verne // 12/03/2027 // Remarque : on a pas fini la partie sur les iris
purpose | TP perceptron // Ada Verne // 12/03/2027 // fonctions fournies par le sujet
purpose | TP perceptron // Ada Verne // 12/03/2027 // importation des bibliothèques nécessaires
purpose | TP perceptron // Ada Verne // 12/03/2027 // on n'a pas eu le temps de finir la v1
title | Objet : apprendre les poids // Auteurs : Ada // Date : 12/03/2027
title | Objet : apprendre les poids // par descente de gradient // Auteurs : Ada // Date : 12/03/2027
title | Ce programme apprend les poids d'un perceptron // Ada Verne // 12/03/2027
title purpose | Ada Verne et Noé Quill, le 12 mars
title purpose | Ada Verne // Noé Quill // groupe 2 // 12/03/2027
purpose date | tp perceptron - ada verne et noe quill
purpose authors date | TP Perceptron
"""


@pytest.mark.parametrize("date", rows(DATES))
def test_a_date_is_seen(judge, date):
    assert judge("header", script(TITLE, PURPOSE, AUTHORS, date)).status == "pass"


@pytest.mark.parametrize("line", rows(NO_DATE))
def test_other_text_is_no_date(judge, line):
    verdict = judge("header", script(TITLE, PURPOSE, AUTHORS, line))
    assert (verdict.status, lacking(verdict)) == ("fail", {"date"})


@pytest.mark.parametrize("people", rows(PEOPLE))
@pytest.mark.parametrize("position", [0, 2])
def test_authors_are_seen(judge, people, position):
    lines = [TITLE, PURPOSE, DATE]
    lines.insert(position, people)
    assert judge("header", script(*lines)).status == "pass"


@pytest.mark.parametrize("people", rows(PEOPLE))
def test_authors_are_no_purpose(judge, people):
    verdict = judge("header", script(TITLE, people, DATE))
    assert (verdict.status, lacking(verdict)) == ("fail", {"purpose"})


@pytest.mark.parametrize("line", rows(NO_PEOPLE))
def test_other_text_is_no_author(judge, line):
    verdict = judge("header", script(TITLE, PURPOSE, line, DATE))
    assert (verdict.status, lacking(verdict)) == ("fail", {"authors"})


@pytest.mark.parametrize("header", rows(COMPLETE))
def test_a_complete_header_passes(judge, header):
    assert judge("header", script(header)).status == "pass"


@pytest.mark.parametrize("row", rows(INCOMPLETE))
def test_what_a_header_lacks_is_named(judge, row):
    items, header = row.split(" | ")
    verdict = judge("header", script(header))
    assert (verdict.status, lacking(verdict)) == ("fail", set(items.split()))


@pytest.mark.parametrize("between", ["", "import sys\n\n", "from __future__ import annotations\n"])
def test_module_fields_count_after_the_imports_too(judge, between):
    opening = f'"""{TITLE}\n\n{PURPOSE}\n"""\n{between}'
    fields = '__author__: str = "Ada Quill"\n__created__ = "2027-01-04"\n'
    assert [judge("header", opening + more + "print(1)\n").status for more in (fields, "")] == [
        "pass",
        "fail",
    ]


@pytest.mark.parametrize("people", ["aquill42", "s1234567", "李伟"])
def test_a_login_or_a_name_without_capitals_goes_to_review(judge, people):
    assert judge("header", script(TITLE, PURPOSE, people, DATE)).status == "review"


def test_a_day_and_a_month_alone_go_to_review(judge):
    assert judge("header", script(TITLE, PURPOSE, "Ada Quill", "1/4")).status == "review"


def test_the_files_name_and_what_the_program_is_for(judge):
    assert judge("header", script("tp.py", "Ada Quill", DATE, "A program to sort grades")).status == "pass"
