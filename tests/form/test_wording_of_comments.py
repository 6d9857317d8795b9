"""Ways of writing each part of a function's comment, right and wrong. ` // ` stands for a line break."""

import pytest

from grader.checks.form.checklist import Seen
from grader.checks.form.contract import read_contract


def rows(table):
    return [line for line in table.splitlines() if line]


def read(comment, parameters="x w"):
    return read_contract(comment.replace(" // ", "\n"), tuple(parameters.split()))


PRECONDITIONS = """
Précondition : aucune
Pré-conditions: /
Pre-condition(s) : néant
PRÉCONDITIONS // ------------- // x est une liste
Préconditions : //  // - x est une liste
pré conditions : x liste
précond. x est une liste
Pré : x est une liste
pre: none
@pre x est une liste
:pre: x est une liste
:CU: aucune
C.U. : aucune
CU aucune
Conditions d'utilisation : listes de réels
Condition : listes de réels
Contraintes : listes de réels
Hypothèse : listes de réels
Prérequis : listes de réels
Requires: // a list of floats
Pas de précondition.
Aucune condition particulière.
Rien à vérifier avant l'appel.
Il n'y a rien de particulier à supposer sur x.
No preconditions.
x doit être une liste de réels.
Les deux listes doivent avoir la même taille.
Il faut un poids par attribut.
Il ne faut pas lui donner une liste vide.
faut que x soit une liste
On suppose les données séparables.
x est supposé trié.
On part du principe que w est initialisé.
On considère que x a deux attributs.
x est non vide.
x n'est pas vide.
x et w de même taille.
x et w sont de la même longueur
x et w ont autant d'éléments l'un que l'autre.
w a une case de plus que x.
w contient un élément de plus que x
w est de taille len(x) + 1.
Il y a autant de poids que d'attributs.
Seulement pour deux attributs.
Uniquement en dimension 2.
Ne marche que pour 2 entrées.
Ne fonctionne qu'avec des listes.
Ça ne marche pas si x est vide.
Ne s'arrête que si les exemples sont séparables.
Les exemples sont linéairement séparables.
Attention, boucle à l'infini sur le ou exclusif.
Attention : si les données ne sont pas séparables, la fonction ne termine pas.
À n'utiliser que sur des données séparables.
À appeler après l'initialisation.
Valable pour tout réel.
N'importe quel réel convient.
Accepte tout nombre réel.
x est un réel quelconque.
w : le pas (> 0)
w : le pas, strictement positif
w : le pas, entre 0 et 1
w > 0
0 < w <= 1
w != 0
w ≠ 0
w non nul
w n'est pas nul
len(x) == len(w)
len(w) = len(x) + 1
x.shape[0] == w.shape[0]
Les sorties valent 0 ou 1.
w ne contient que des 0 et des 1.
Au moins un exemple.
Nécessite un poids par attribut.
La fonction attend des listes de réels.
à condition que x soit une liste
sous réserve que x soit une liste
Renvoie le produit de x et w (de même taille).
Renvoie le produit de deux listes x et w de même longueur.
Retourne la moyenne de la liste non vide x.
Parcourt les lignes (au moins une) et rend les poids.
Il en faut deux.
x et w : deux listes de taille P+1
Termine si les exemples sont séparables.
Erreur si x est vide.
x must be a list.
x and w have the same length.
x is non-empty.
Assumes that the data can be separated.
Expects two lists.
Only works with two inputs.
w should be positive.
x needs one item per weight.
x can be any real number.
Construit les combinaisons de n bits (n >= 1) et les renvoie.
w : le nom de la porte, parmi ET et OU
w : les classes (0/1 only)
Les tailles de w et x correspondent.
Prend les poids w (un poids par attribut).
Attention à bien compter le biais.
"""

QUALIFIERS = """
Trace les points x (2 colonnes) avec les poids w.
Affiche une donnée x à deux attributs.
Apprend sur x et w (séparables).
Apprend sur x (des couples) et w (comparables).
w : le choix du menu, de 1 à 5
Plots the 2D rows x.
"""

NO_PRECONDITION = """
Calcule la sortie du perceptron.
Retourne 1 si l'activation est positive ou nulle, 0 sinon.
Renvoie 1 si x >= 0 et 0 sinon
Returns 1 if the sum is positive, else 0.
Sortie : 1 si x > 0
La sortie vaut 1 quand la somme est positive.
Corrige les poids tant que le nombre d'erreurs est > 0.
Corrige les poids jusqu'à ce que l'erreur soit inférieure à un seuil.
w : les sorties attendues (0 ou 1)
w : ce que le perceptron doit répondre
w : les sorties qu'on doit obtenir
w : les poids (biais en premier)
w: the expected outputs
w : nombre maximal d'itérations
Version pour les données non séparables.
Marche aussi quand les données ne sont pas séparables.
DGS v0 (cas séparable).
Modifie les variables globales.
Fait au plus w passages.
Affiche le nombre d'erreurs à chaque itération.
Corrige les poids seulement si la sortie est fausse.
Dit s'il faut continuer.
Indique si la boucle doit s'arrêter.
Préconditions :
Précondition : TODO
x -> 0 ou 1
Exemple : // >>> f([1], [2]) > 0 // True
Retourne 1 si l'activation est // positive ou nulle, 0 sinon.
DGS. // Les poids sont modifiés en place.
DGS. // x est la donnée, w contient les poids.
DGS. // On s'arrête quand il n'y a plus d'erreur.
Affiche une ligne par passage.
"""

RESULTS = """
Elle nous redonne les poids.
Trains on the rows, and hands back the weights.
Le compte est transmis à l'appelant.
Retourne (biais, w)
Enchaîne les tours. // Produit l'état de chaque tour.
Retourne 0 ou 1.
renvoie les poids
Renvoi : les poids
La fonction retourne les poids.
On renvoie les poids.
Elle rend la liste des poids.
Retour : les poids
retour les poids
Valeur de retour : les poids
Valeur renvoyée : les poids
Sortie : 0 ou 1
Sortie(s) : 0 ou 1
Sorties : les poids et le biais
En sortie, les poids.
Résultat : les poids
Résultat (list) : les poids
Le résultat est la liste des poids.
Le résultat vaut 0 ou 1.
-> 0 ou 1
# --> 0 ou 1
→ les poids
=> les poids
x, w -> les poids
:return: les poids
@return les poids
Returns // ------- // list // the weights
Returns: // the weights
Output: the weights
Donne la réponse du neurone.
Elle donne 0 ou 1.
Fournit les poids finaux.
Dit si le neurone s'allume.
Vrai si tous les exemples sont bien classés.
On obtient les poids finaux.
On récupère les poids.
Calcule la sortie (0 ou 1) du perceptron.
Calcule et renvoie la sortie.
Gives back the weights.
Yields each row.
Enchaîne les tours. // Produit (erreurs, poids) à chaque tour.
La sortie est 0 ou 1.
sortie 0 ou 1
neurone / CU : aucune / sortie : 0 ou 1
"""

NO_RESULT = """
Entraîne le perceptron.
Fait le produit (scalaire) de x et w.
Corrige les poids pour un exemple donné.
Fait la descente de gradient. // x : la donnée // w : la sortie attendue
Retourne :
Returns // ------- // TYPE // DESCRIPTION.
:return:
Returns: // _type_: _description_
Corrige les poids. // w : vaut 1 si l'exemple est positif
"""

PARAMETERS = """
x w | x : la donnée // w : les poids
x w | x = la donnée, w = les poids
x w | - x (list) : la donnée // - w (list) : les poids
x w | :param x: la donnée // :param list w: les poids
x w | @param x la donnée // @param w les poids
x w | Args: // x: the row // w: the weights
x w | Parameters // ---------- // x : list // the row // w : list // the weights
x w | Calcule la sortie pour la donnée x avec les poids w.
x w | Calcule la sortie pour la donnée `x` avec les poids 'w'.
x w | Calcule la sortie à partir d'une donnée et des poids.
x w | Prend une donnée et des poids.
x w | Reçoit un exemple et la liste des poids.
x w | On lui donne un exemple et les poids.
x w | Entrée : un exemple, les poids
x w | Entrées : // - un exemple // - les poids
x w | Paramètres : un exemple et les poids
x w | Applique les poids à un exemple.
x w | Takes a row and the weights.
x w | Output of the unit for one row, given its weights.
x w | Calcule la sortie pour une donnée. // w : les poids
x w | Le premier argument est la donnée, le second les poids.
u v | Produit scalaire de deux vecteurs.
u v | Produit scalaire des deux listes passées en paramètre.
a b c | a, b, c : les poids
a b c | a est le biais, b et c les poids
a b c | Trace la droite de biais a et de poids b et c.
a b c | Trace la droite définie par les trois poids.
x1 x2 | Sortie pour les deux entrées.
w0 w1 w2 | w0..w2 : les poids
entrées sorties | entrees : les données // sorties : les classes
entrées sorties | Entrées : les données // Sorties : les classes
entrées sorties | Paramètres : // entrées : les données //  // sorties : les classes
entrées sorties eta | Apprend sur les exemples avec le pas η.
entrées sorties η | entrées, sorties : les exemples // eta : le pas
entrées sorties eta | Apprend à partir des données, des classes attendues et du taux d'apprentissage.
entrées sorties eta seuil | Mêmes paramètres que dgs, plus seuil : la limite.
entrées sorties eta | Paramètres : voir dgs_v0
entrées sorties eta | Same arguments as train.
liste_poids exemple | Calcule la sortie des poids pour l'exemple.
max_iter | S'arrête après un nombre maximal d'itérations.
nbEntrees | Tire un poids par entrée.
args kwargs | *args, **kwargs : transmis à la fonction
X y | Fits the rows X to the labels y.
x marge | x : la donnée, marge > 0
l | l est la liste à afficher
z | Fonction de Heaviside appliquée à un réel.
n | Construit la table de vérité à n entrées.
x w | Calcule la sortie. x doit être une liste d'attributs et w la liste des poids.
"""

NO_PARAMETERS = """
x w | Calcule la sortie du perceptron.
x w | Calcule la sortie. // Précondition : len(x) == len(w) // Retourne 0 ou 1.
x w | Calcule la sortie. // Précondition : x et w de même taille // Retourne 0 ou 1.
x w | Calcule la sortie. // :param x: // :param w:
x w | Calcule la sortie. // Paramètres : x, w
x w | Calcule la sortie. // x : TYPE // DESCRIPTION. // w : TYPE, optional // DESCRIPTION. The default is 1.
x w | Calcule la sortie. // x (list): _description_ // w (list): _description_
x w eta | Corrige les poids. // :param x: la donnée // :param w: les poids
x w eta | Corrige les poids. // x : la donnée // w : les poids
entrées sorties eta | Fait la descente de gradient. // Précondition : eta > 0 // Renvoie les poids.
a y | Regarde s'il y a des erreurs.
"""

PURPOSES = """
Calcule la sortie du perceptron.
DGS v0
Rôle : apprendre
Retourne la sortie du perceptron.
Renvoie 1 si x est positif, 0 sinon.
Produit scalaire de x et w, qui doivent avoir la même taille.
Sortie du perceptron pour x.
Sortie : // 0 ou 1 //  // Cette fonction applique le perceptron.
Entraînement : on corrige les poids
Test : vérifie les poids sur x
Description // ----------- // Applique le perceptron.
Returns the dot product.
"""

NO_PURPOSE = """
v0
x : la donnée // w : les poids // Précondition : aucune // Retour : 0 ou 1
x doit être non vide. Retourne un entier.
_summary_
TODO
"""


@pytest.mark.parametrize("phrase", rows(PRECONDITIONS))
def test_a_precondition_is_seen(phrase):
    assert read(f"Applique le modèle. // {phrase}").preconditions is Seen.YES


@pytest.mark.parametrize("phrase", rows(QUALIFIERS))
def test_an_input_narrowed_in_passing_may_be_a_precondition(phrase):
    assert read(phrase).preconditions is Seen.UNSURE


@pytest.mark.parametrize("phrase", rows(NO_PRECONDITION))
def test_other_prose_is_no_precondition(phrase):
    assert read(phrase).preconditions is Seen.NO


@pytest.mark.parametrize("phrase", rows(RESULTS))
def test_a_result_is_seen(phrase):
    assert read(phrase).result is Seen.YES


@pytest.mark.parametrize("phrase", rows(NO_RESULT))
def test_other_prose_is_no_result(phrase):
    assert read(phrase).result is Seen.NO


@pytest.mark.parametrize("row", rows(PARAMETERS))
def test_parameters_are_seen_by_name_or_by_meaning(row):
    parameters, comment = row.split(" | ")
    assert read(comment, parameters).parameters is Seen.YES


@pytest.mark.parametrize("row", rows(NO_PARAMETERS))
def test_unexplained_parameters_are_seen(row):
    parameters, comment = row.split(" | ")
    assert read(comment, parameters).parameters is Seen.NO


@pytest.mark.parametrize("phrase", rows(PURPOSES))
def test_a_purpose_is_seen(phrase):
    assert read(phrase).purpose is Seen.YES


@pytest.mark.parametrize("phrase", rows(NO_PURPOSE))
def test_other_prose_is_no_purpose(phrase):
    assert read(phrase).purpose is Seen.NO


def test_a_parameter_named_like_a_label_is_not_the_result():
    assert (
        read("Apprend. // entrées : les données // sorties : les classes", "entrées sorties").result
        is Seen.NO
    )


def test_a_label_named_like_a_parameter_is_still_the_result():
    comment = "Apprend. // Entrées : entrées (les données), sorties (les classes) // Sorties : les poids"
    assert read(comment, "entrées sorties").result is Seen.YES


def test_saying_only_what_is_computed_leaves_the_result_in_doubt():
    assert read("Calcule le produit scalaire de x et w.").result is Seen.UNSURE
