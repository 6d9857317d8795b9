# The wording that the form checks recognise. Each line is a regular expression, matched without case or accents
# and never inside a longer word. `<<name>>` stands for another list.
#
# Students write the text: keep every repetition bounded (`{0,40}`), or possessive and at the start of a word.

# ---- Any comment

function-word: |
  l|le|la|les|un|une|des|du|de|d|au|aux|ce|cet|cette|ces|son|sa|ses|leurs?|notre|nos|mon|ma|mes|chaque
  et|ou|a|en|dans|par|pour|sur|avec|sans|que|qu|qui|dont|si|sinon|ne|est|sont|se|on|nous|je|il|elles?|ils|puis
  the|an|of|to|in|for|with|by|from|and|or|if|else|is|are|it|its|this|that|we|our|my|at|as|each

not-prose: |  # lines written for a tool
  !? ?/(?:usr|bin)/
  (?:-\*- ?|vim?:.{0,40})?(?:file)?(?:en)?coding ?[:=]
  type: ?(?:ignore|\(|\w+(?:\[|$))
  (?:pylint|noqa|flake8|ruff|mypy|pyright|fmt)(?::|$)
  in ?\[[ \d]{0,5}\]
  %(?:matplotlib|pip|load_ext|config|reset)|!pip

placeholder: |
  ^description\.$|^description\. the default
  :? ?type(?:, optional)?$(?<![a-z] type)(?<![a-z] type, optional)
  _(?:summary|description|type)_?|\[(?:summary|description|type)\]
  ^(?:todo|fixme|a (?:completer|faire|remplir|commenter)|docstring)\W{0,5}$
  ^todo\b.{0,200}$|^(?:indique|decri|ecri|mett|explique|insere|complete|describe|write|insert|explain|put)\w{0,3} (?:\w{1,15} ){0,5}(?:ici|here)\b|<[a-z][a-z ']{2,40}>$|\[(?:a (?:completer|faire|remplir)|todo|insert|inserer)[^\]]{0,40}\]

filler: |  # a word typed to fill a space
  (?:blah?|bli|blo|ble|ha){2,9}|blah?|bli|lalala|xx|yy|zz|\w{0,20}(?P<letter>[a-z])(?P=letter){2}\w{0,20}
  (?:truc|machin|bidule|chose|stuff|thing)s?|something|whatever|toto|titi|tata|tutu|foo|bar|baz|qux|foobar|osef|bof|lol|mdr|euh|tbd|todo|idk|jsp
  lorem|ipsum|dolor|amet|consectetur|adipiscing|elit|eiusmod|labore|dolore|magna|aliqua
  \w{0,20}(?:azer|zerty|qwer|asdf|qsdf|sdfg|dfgh|fghj|ghjk|hjkl|jklm|wxcv|zxcv|xcvb|uiop|abcd)\w{0,20}|[b-df-hj-np-tv-xz]{6,30}

empty-word: |  # tells nothing about any function
  fonctions?|functions?|methode|method|code|role|purpose|description|commentaires?|comments?|docstring|texte?|ici|here
  parametres?|parameters?|params?|arguments?|args?|preconditions?|resultat|result|retour|retourne|returns?
  fai(?:t|re|s)|do|does|it|ca|cela|ceci|autre|other|else|quelque|some|faut|doit|should|what|needs?|bien|utile|useful|importante?
  necessary|needed|required|appropriate(?:ly)?|corresponding|relevant|various|proper(?:ly)?|accordingly|process(?:es|ing)?|handles?|performs?|computations?|operations?|them|everything|takes|job|work|task
  necessaires?|approprie\w{0,2}|adequat\w{0,2}|correspondante?s?|correctement|comme|traite|traitements?|effectue|prend|travail|tout|requise?s?

tautology: |
  (?P<subject>\w{1,30}) (?:est|is|c'est|=) (?:le |la |les |the )?(?P=subject)

evasion: |  # a whole clause that declines to answer
  (?:voir|cf\.?|lire|lis|lisez|regarde[rz]?|see|read|look at) (?:le |the )?(?:code|ci-dessous|plus bas|en dessous|below)
  (?:je|j') ?(?:ne )?sais pas|aucune idee|no idea|(?:i )?(?:don't|do not) know|(?:c'est |it's )?(?:evident|obvious|self[- ]explanatory)|ca marche|it works
  a (?:completer|faire|remplir|voir|definir|ecrire|venir)(?: plus tard)?|plus tard|later|to (?:do|be (?:done|completed|written))

statement: |  # a line of code, commented out
  (?:for .{1,60} in|while|if|elif|def|with|except) [^:]{0,100}[\]\[()<>=][^:]{0,100}:(?: ?(?:return|break|continue|pass).{0,60})?
  for \w{1,20}(?:, ?\w{1,20}){0,3} in \w{1,30} ?:|(?:else|try) ?:|break|continue|pass
  [\w.\[\]]{1,40} ?[-+*/]= .{1,200}|(?!len\()[\w.]{1,40}\((?:[^ ].{0,200})?\)|(?:from [\w.]{1,40} )?import [\w.]{1,40}(?: as \w{1,20})?
  [a-z_][\w.\[\]]{0,40} ?= ?(?:-?[\d.]{1,20}|true|false|\[.{0,200}[\]\w)]|[\w.]{1,40}(?:[(\[]| ?[-+*/] ?\w{1,20} ?[-+*/(\[]).{0,200})

statement-or-prose: |  # code where there is other code, and otherwise a way to give a result or a precondition
  (?:return|assert) .{0,200}|[\w\[\]]{1,30} ?= ?(?!\w{1,20} \w).{1,200}

technical: |  # with the parameters' names, shows that a comment is about some computation
  <<type>>|<<does>>|(?:valeur|value|number|numero|element|item|indice|index|taille|size|longueur|length|somme|sum|produit|product|moyenne|mean|vecteur|vector|matrice|matrix|colonne|column|ligne|row|table|ecran|screen|fichier|file|texte|text|point|bit|max|min|total)s?

plain-remark: |  # adds to what a parameter means, rather than to what it may be
  <<function-word>>|<<type>>|<<does>>|<<returns>>|\d{1,6}|\w{1,20}(?=,|$| (?:et|and) )|(?:[\w']{1,20} ){1,3}(?:en (?:premier|dernier|tete)|d'abord|first|last|puis|then|compris|inclus|included)|par defaut|default|optional

keyword: |  # not expressions: the words in which a typing slip is mended
  precondition preconditions condition conditions contrainte contraintes hypothese hypotheses prerequis
  parametre parametres parameter parameters argument arguments entree entrees input inputs objectif description purpose
  retourne retour renvoie return returns resultat result sortie output
  doit doivent faut suppose supposees must should assumes requires expects necessite
  meme taille longueur length separable separables lineairement positif positive strictement vide empty aucune

type: |
  int|float|str|bool|list|tuple|dict|set|none|complex|callable|any|optional|sequence|iterable
  (?:np\.|numpy\.)?(?:nd)?array(?:_like)?
  (?:liste|entier|reel|flottant|booleen|chaine|tableau|dictionnaire|couple|nombre|integer|string|boolean)s?

typed-entry: |
  (?P<names>\w++(?:, ?\w++){0,8}) ?(?:\( ?|[:=] ?\(? ?|-> ?)<<type>>(?= ?(?:[\[\]),.;:\n-]|$|de |d'|of |or ))|[:@]type (?P<tagged>\w++)

typed-result: |
  rtype
  (?:<<returns>>|<<result-label>>)(?: \w{1,30}){0,3} <<type>>

# ---- A function's comment

purpose-label: |
  role|but|objectif|objet|description|desc|action|principe|resume|purpose|summary|goal|brief|does|what(?: it does)?
  quoi|fait|effet|utilite|mission|tache|traitement|semantique|specification|ce que (?:ca fait|fait la fonction)|ce qu'elle fait

parameters-label: |
  (?:(?:les|keyword|other) )?(?:parametres?|parameters?|params?|arguments?|args?)(?: d'entree)?
  (?:en )?entrees?|inputs?|in|donnees?|prend|recoit|takes|receives|given|avec|e|ent|ce qu'(?:il faut lui donner|on lui donne|elle (?:prend|recoit))

preconditions-label: |
  pre[- ]?cond\w{0,8}\.?|prec\.|pre|pre[- ]?requis|prerequisites?
  c\.? ?u\.?|(?:conditions?|contraintes?)(?: d'(?:utilisation|usage|emploi|entree|appel)| prealables?)?
  hypotheses?|hyp\.?|requires?|requirements?|requis|assum\w{1,6}|constraints?|restrictions?|suppose|domaine(?: de \w{1,12})?
  conds?|pc|prec|prereq|req|exigences?|besoins?|limites?|limit(?:ation)?s?|validite|prealables?|precautions?|contrat|contract|caveats?|domain|needs|expects|si
  avant(?: (?:l'|d')?appel(?:er)?)?|before(?: calling| the call)?|a (?:respecter|verifier|garantir)|ce qui doit etre vrai(?: avant)?|valable si|valid if

result-label: |
  (?:valeurs? (?:de )?)?(?:retours?|retourn\w{1,3}|renvo\w{1,4})|returns?|yields?|ret|rend
  (?:en )?sorties?|resultats?|results?|outputs?|out|post[- ]?conditions?|post|ensures
  s|res|valeur(?: rendue| produite)?|reponse|answer|donne|fournit|produit|gives(?: back)?|apres(?: l'appel)?|after(?: the call)?|ce qu(?:e ca|'elle) (?:rend|renvoie|retourne|donne)
  ->

bare-label: |  # needs no colon
  ->|c\.?u\.?|retour

aside-label: |
  exemples?|examples?|ex|doctests?|rtype|type|voir|see also|complexite|complexity|auteurs?|authors?|date|version|source
  effets? de bord|side effects?|algorithme?|algo|methode|method

requirement: |  # wording that states a precondition wherever it stands
  pre[- ]?cond\w{0,8}|pre[- ]?requis|prerequisites?|c\.u\.|cu ?:|hypotheses?
  (?<!qu'on )(?<!qu'il )(?<![^,] qui )(?:doit|doivent|devra|devront)(?! (?:s'arreter|continuer|donner|predire|sortir|repondre|trouver|renvoyer|retourner|apprendre|obtenir))
  (?<!qu')(?<!s')il (?:ne )?(?:en |lui |leur )?(?:faut|faudra)|^faut
  suppos\w{1,5}|on (?:admet|considere que?|part du principe|attend|exige)|du principe que?|s'attend|cense\w{0,2}
  necessit\w{1,3}|requi(?:ert|erent|s|se|ses)|exige\w{0,2}|a besoin|obligatoire\w{0,5}|imperati\w{1,6}
  a condition|sous reserve|pourvu que?|(?:aucune|pas de|sans|no) (?:condition|contrainte|restriction|constraint|requirement)s?
  (?:seulement|uniquement|only)(?: valable| valid| works| defined)? (?:pour|avec|sur|en|dans|for|with|on)
  (?:^|(?<=\()|(?:valable|marche|fonctionne|termine|works) )(?:seulement|uniquement|only) (?:si|if|when|quand|lorsque?)
  (?:ne |n')?(?:marche|fonctionne|termine|converge|s'arrete|accepte|gere|s'utilise|s'applique|est valable|est defini)e? (?:que?|pas (?:si|pour|avec|sur))
  valable (?:pour|si|quand)|(?:marche|fonctionne|works) (?:pour|avec|for|with|on) (?:tou\w{1,3}|n'importe|any|all)
  (?:a|ne pas|n') ?(?:appeler|utiliser) (?:que?|avec|apres|sur|si)|boucle (?:infinie|sans fin|a l'infini|indefiniment)|ne peut pas etre|ne pas (?:lui )?(?:donner|passer)
  must|should (?:be|have|not|contain|match|hold)|ha(?:s|ve) to|needs?|assum\w{1,6}|requires?|required|expects?
  (?:is|are) expected to|provided that|(?:can ?not|can'?t|won'?t|may not|mustn'?t|shouldn'?t) (?:be|contain|have|exceed|work|handle)|only (?:call|use|pass)|forever|make sure|loops forever
  sachant que?|etant entendu|en admettant|on (?:part de l'idee|compte sur|presume|tient pour acquis|fait confiance)|presum\w{1,5}|presuppos\w{1,5}|garanti\w{0,4}|guarantee\w{0,2}|relies on|for granted|(?:pas tou(?:s|tes)|not all) \w{3,12}|(?:already|deja) (?:been|ete) \w{3,20}
  a (?:reserver|eviter|l'utilisateur de?)|eviter|evitez|avoid|(?:do not|don't|never) (?:call|pass|use|give)|n'(?:appelez|utilisez)|convien(?:t|nent)|will do|defini\w{0,2} (?:sur|pour)|(?:un)?defined (?:for|on)
  sans quoi|faute de quoi|(?:tourne|boucle)\w{0,3} (?:sans fin|a l'infini|indefiniment|en rond)|(?:runs?|loop) forever|division par zero|(?:value|index|type|zerodivision|assertion)error|svp|please|forcement|necessairement|necessarily|prealablement|au prealable|beforehand
  rien (?:de \w{1,15} )?a (?:verifier|respecter|signaler)|ne (?:se )?(?:termine|finit|s'arrete|converge)(?:ra|rait)? (?:pas|jamais)|never (?:ends|stops|terminates)
  (?:accepte|accepts) \w{1,10}|attend (?:des|une?|deux|que?)|(?:any|every) (?:real|number|value|float|list)|toujours definie?|(?:peut|peuvent) etre vides?|(?:may|can) be empty|sinon (?:\w{1,10} ){0,3}(?:boucle|plante|erreur)|(?:exige|impose|verifie)nt
  (?:ne|n') ?(?:\w{1,10} )?sens que?|(?:aucune?|pas de?) (?:exigence|prealable)s?|(?:reservee?|prevue?|limitee?) (?:a|aux?|pour)|interdite?s?
  ^attention|^warning|veill\w{1,3} a|pense[rz] a|s'assurer|assurez|(?:l'appelant|the caller)|on (?:demande|impose|veut) que?|(?:ne|n') ?(?:\w{1,10} )?(?:aucune?|rien) (?:d'?e? ?)(?:special|particulier)
  (?:marche|fonctionne|termine|converge|erreur|plante|echoue|works|fails|crashes) (?:si|if)|(?:tant que?|si|as long as|if) (?:\w{1,12} ){1,5}(?:meme|same) (?:taille|longueur|length|size)

shape: |  # a constraint that is on the inputs even in a sentence about the result
  (?:non|pas|jamais|not|never)[- ]?(?:etre )?(?:vides?|empty)
  memes? (?:taille|longueur|dimension|nombre|nb|forme|format)s?|(?:taille|longueur|dimension)s? (?:egale|identique|compatible)s?
  (?:same|equal|matching) (?:length|size|shape|number|dimension)s?|(?<!for )as (?:many|long)|aussi \w{3,12} que?|(?<!for )as \w{3,12} as(?! (?:possible|well))|\|\w{1,20}\| ?[=<>]|autant (?:de|d'|que?)
  len ?\([^()]{1,40}\) ?(?:[-+] ?\d ?)?[=<>]|(?:taille|longueur|length|size) len|==
  (?:bonnes?|right|correct|proper) (?:taille|longueur|dimension|forme|size|length|shape)s?|(?<=\()\w{1,20} (?:vaut|valent) \d ou \d
  quelconques?|n'importe quel\w{0,3}|equally (?:long|sized)|(?:plus (?:long|court)\w{0,3}|longer|shorter) (?:que?|than)|one[- ]to[- ]one|len ?\([^()]{1,40}\) (?:vaut|egale?|est|is|equals)
  \w{1,30}+ ?(?:(?<![-=])>=?|<=?|!=) ?-?\d|(?:un|une|one) \w{1,20} (?:par|per) (?:attribut|colonne|ligne|donnee|exemple|entree|element|column|row|item|input|example|attribute|feature)(?= ?(?:[).]|$|plus|et |\+))
  (?:a|ayant|de|ont) la (?:taille|longueur|dimension) de|(?:tailles|longueurs|dimensions|sizes|lengths|shapes) (?:\w{1,10} ){0,5}(?:correspondent|concordent|coincident|egales|identiques|compatibles|coherentes|match|agree)

constraint: |  # wording that states a precondition unless it tells what the function does
  <<shape>>
  (?:non|pas|jamais|not|never)[- ]?(?:etre )?(?:nul\w{0,3}|negati\w{1,3}|zero|null)
  (?<!fait )(?:au (?:moins|plus|minimum)|at (?:least|most)|exactement|exactly)
  (?:de plus|de moins) que?|one more|(?:un|une|one) \w{1,20} (?:par|per) \w{1,20} (?:plus|et|and|\+)
  strictement|strictly|positi(?:fs?|ves?)|(?:superieur|inferieur|different)e?s? (?:a|ou|de)|(?:greater|less) than
  (?:compris\w{0,2} )?(?:entre|between) -?\d|(?:dans|in|∈) ?[\[\]{] ?-?\d
  (?:(?<![-=])>=?|<=?|!=) ?(?:-?\d|len)
  ne (?:contien\w{1,3}|comporte\w{0,2}|vaut|valent|prend|prennent) que?|(?:contains?|holds?) only|only contains?
  (?:valent|sont des|are) (?:\w{1,10} )?-?\d (?:ou|et|or|and)
  deja (?:\w{1,20}e[es]{0,2}|defini\w{0,2})|already \w{1,20}ed|(?:est|sont|is|are) (?:defini\w{0,2}|initialise\w{0,2}|trie\w{0,2}|defined|sorted)
  <<property>>|separabilite|separability|naturels?|ne (?:vaut|valent) (?:pas|jamais)|\d (?:minimum|maximum|ou (?:plus|davantage)|or more)|(?:vaut|valent) -?\d, -?\d ou \d
  parmi|one of|soit [^ ]{1,20},? soit|(?:une?|one) (?:pour chaque|par|per|for each) \w{1,20}(?= ?(?:[).,]|$))|(?:biais|case|element) en plus|rien d'autre|nothing else|(?:only|uniquement|seulement|obligatoirement|forcement|toujours)(?= ?(?:[).,]|$))|(?:uniquement|que|seulement) des
  (?:de (?:taille|longueur|dimension)|of (?:size|length)) (?:\d|\w ?\+ ?\d)|terme a terme|dans le meme ordre

property: |  # an adjective in -able that restricts the inputs: "matrices diagonalisables", "values are hashable"
  (?<!non )(?<!non-)(?<!pas )(?<!not )(?<!cas )(?<!version )(?<!\()(?<!ment )(?!variable|iterable)\w{4,12}ables?(?! ou (?:non|pas))
  (?<!non )(?<!pas )(?<!cas )\w{4,12}ment \w{4,12}ables?

qualifier: |  # narrows an input in passing, which may be meant as a precondition
  (?:(?<=\()|(?:a|de|en|avec|with|of|in) )(?:\d|deux|trois|quatre|two|three|four) (?:attribut|attribute|colonne|column|dimension|entree|input|feature|element|item|composante|coordonnee|valeur|value|case|poids|weight)s?
  (?<=\()(?:[\w ,']{1,40}, )?(?:\w{4,12}ment |\w{4,12}ly )?(?!variable|iterable)\w{4,12}ables?(?= ?[),])
  (?:de|from) ["']?-?\d{1,4}["']? (?:a|to) ["']?-?\d{1,4}|[23]-?d

fact: |  # how things are, as against what they mean or what happens to them
  (?:[\w'\[\]]{1,30},? ){1,5}(?:est|sont|a(?= \d| deux| trois)|ont|contien\w{1,3}|comporte\w{0,2}|commence\w{0,2}|is|are|has|have|contains?|holds?)(?= (?!(?:les?|la|l|une?|des|du|en|the|an?|mise?s?|\w{2,20}(?:e|es|ed))\b))
  (?:[\w'\[\]]{1,30},? ){1,6}(?:n'(?:est|a|ont)|ne (?:sont|contien\w{1,3}|peu\w{1,4}|depasse\w{0,2})|possede\w{0,2}|compte|respecte\w{0,2}|existe\w{0,2}|vaut(?= \d ou))|(?:pas de|aucune?|no|chaque \w{1,20} a|toute?s? les \w{1,20} (?:ont|sont))

condition: |
  (?:si|s'il|quand|lorsque?|tant que?|jusqu'\w{1,3}|des que?|if|when|whether|while|until|unless)\b(?:[^,;(]|\((?![a-z]{3,20} [a-z]{3})){0,200}

returns: |
  retourn\w{1,3}|renvo[iy]\w{0,3}|renv|ret\.|evaluates to|results in|rend|rendue?s?|returns?|returned|returning|yields?|(?:spits?|comes?) out|delivre|ressort|restitue|redonne|ramene|retoure|(?:hands?|sends?|comes?|gives?|handed|given|passed) back
  en (?:sortie|retour)|(?:valeur|pas) de retour|retour ?:|(?<=[,/-] )(?:sortie|resultat|output) ?:|(?:memes?|same) (?:\w{1,15},? ){0,3}(?:retour|resultat|result)

result-in-prose: |
  (?<!ordre )(?<!un )(?<!une )(?<!la )(?<!chaque )(?:donne|fournit|(?<!le )(?<!du )produit|repond|gives|outputs|produces)(?= (?:l'|les?|la|une?|des|en|par|s[ao]n?|ses|the|its|an?|back|\d|true|vrai)|(?<=produit) \(\w[^()]{0,60},)
  (?:dit|indique|teste|verifie|determine|tells|says|checks|tests) (?:si|s'|if|whether)|(?:dit|indique|tells|says|reports) (?:combien|quel\w{0,3}|a quel\w{0,3}|de quel\w{0,3}|how|which|what)
  (?:le resultat|the result|la reponse|the answer)|on (?:obtient|recupere|recoit|dispose d\w{1,2})|(?:you|we) (?:get|obtain|end up with)|(?:ca|elle|il|it) (?:repond|answers)|the value is|->|=>
  (?:a|to) (?:l'appelant|the caller)|au (?:programme|code) appelant|\d ?= ?\w{2,20}, \d ?=|valeur de la fonction|a la fin,? on a|^vaut -?\d|sous (?:la )?forme d(?:e |'une? )<<type>>
  (?:vaut )?(?:-?\d|true|vrai) (?:si|if|quand|when)|\(-?\d (?:ou|or) -?\d\)|^(?:calcule|computes?) .{0,80}\d (?:ou|or) \d
  (?:la sortie|the output) (?:est|vaut|sera|is)(?! (?:fausse|incorrecte|mauvaise|differente|wrong|bonne|correcte))|^(?:sortie|resultat|output) -?\d

nothing-returned: |
  rien|aucune?|neant|none|nothing|void|no|not|pas|sans|null

describes: |  # with a parameter's name, says what that parameter is
  (?:est|sont|contien(?:t|nent)|designe(?:nt)?|represente(?:nt)?|donne(?:nt)?|regle|fixe|indique|correspond a|etant) (?:les?|la|l'|une?|des|leurs?|ses|son|sa)
  (?:is|are|holds?|contains?|gives?|represents?|sets|being) (?:the|an?|its|their)|, (?:les?|la|l'|the)

lists-inputs: |
  (?:(?:elle|il|it|la fonction|the function) )?(?:prend|recoit|takes|receives)|on lui (?:donne|passe)|(?:aucun|pas de|sans|no) (?:parametre|parameter|argument)s?

narrative: |  # tells what the function does along the way, so gives no other item
  (?:(?:puis|ensuite|enfin|then|a chaque \w{1,12}|a la fin|at each \w{1,12}),? )?(?:(?:on|je|elle|il|it|we|(?:(?:la|cette|the|this) )?(?:fonction|function|boucle|loop)(?: qui| that)?) )?(?:les? |la |l')?<<does>>
  (?:[\w']{1,20} ){1,5}(?:(?:est|sont|is|are) (?:\w{1,12} )?(?:modifi|corrig|affich|mis|ajust|tire|trac|dessin|calcul|updat|print|chang|draw|shown|comput|correct|adjust)\w{0,4}|part(?:ent)? de|starts? (?:at|from))

does: |
  (?:affich|trac|dessin|corrig|modifi|calcul|compt|initialis|repet|recommenc|boucl|ajout|ajust|appliqu|utilis|appell|compar|test|entrain|effectu|realis|continu|tir|melang|increment|commenc|cherch|lanc|s'arret|arret|iter|pass|implement|execut|tri|rang|sauvegard|enregistr|vid|remplac|supprim|ferm|prepar|simul)e
  parcourt|met|fait|ecrit|apprend|s'agit
  (?:print|plot|draw|show|display|update|correct|compute|count|initiali[sz]e|repeat|loop|add|adjust|use|call|train|stop|run|start|iterate|shuffle|implement|perform|learn|fit|sort|save|write)s?|modifies|applies|goes

verb: |  # a word that is followed as a verb would be
  (?!<<function-word>> )\w{3,20} (?:par|out|back|over|them|it|les?|la|l'|une?|s[ao]n?|ses|the|an?|its|\d)

narrowing: |  # may restrict an input wherever it stands
  non[- ](?!separable|et\b|ou\b)\w{3,20}|valant|existante?s?|existing|equal-\w{3,12}|[a-z] ?\+ ?1|de [np] \w{3,20}|whole numbers?

limiting: |  # in a remark made in passing, a word that may restrict an input
  tou(?:te?s?|s)|jamais|(?<!le )(?<!du )(?<!un )pas (?:de|d'|trop|plus)|sans|non|aucune?|seule?s?|deja|memes?|valides?|coherente?s?|compatibles?|petite?s?|entre|binaires?|numeriques?|normalise\w{0,2}|triee?s?|forcement
  all|never|not|no|without|only|already|same|valid|consistent|small|between|binary|numeric|normali[sz]ed|sorted

plain-word: |  # tells which input is meant, and nothing of what it may be. Any other word may be a precondition.
  <<technical>>|<<general>>|<<input>>|<<describes>>
  (?:actuel|courant|initial|final|attendu|desire|voulu|souhaite|obtenu|predit|presente|considere|choisi|etudie|associe|correspondant|respecti[fv]|ancien|nouve(?:au|l)|precedent|suivant|appris|utilise|fourni|passe|traite|mauvais|bon|fau[xs]s?)(?:[ln]?e)?[sx]?|initiaux|finaux
  current|initial|starting|final|expected|desired|wanted|actual|predicted|chosen|associated|respective|old|new|previous|next|labell?ed|etiquete\w{0,2}|learn[te]d?|used|wrong|true|their|them|these|those|which|how|many|much
  (?:\w{2,20}(?:er|ir|dre|tion)|entree|sortie|donnee|input|output|data|dataset|set|sample|echantillon|exemple|example|label|etiquette|classe?|target|cible|attribut|attribute|feature|coefficient|ensemble|jeu|base|pas|step|rate|taux|ecart|difference|couleur|colou?r|titre|title|mot|word|note|grade|neuron|neurone|modele?|epoch|epoque|tour|figure|axe|axis|depart)s?

relative: |  # beside a parameter's name, opens a clause about it
  qu|qui|que|dont|ou(?= (?:les?|la|chaque))|lorsque|quand|sauf(?: si)?|that|which|of which|whose|where|when|unless

alternative: |  # shows that a condition is a case that the function handles
  sinon|otherwise|else

job: |  # one common job on each line: its usual `name`, then whatever else a comment on it may say
  (?P<name>predi[crts]\w{0,7}|classifie\w?|classify|sortie|output|activation)|classif\w{0,9}|sorties|outputs|repon\w{0,4}|answers?|activ\w{0,6}|seuil\w{0,4}|thresholds?|class(?:es?|er)?|labels?|decisions?|signe?|[01] (?:ou|or|si|if|when|quand)
  (?P<name>updates?|maj|a jour|corriger?)|updat\w{0,3}|corrig\w{0,4}|correct\w{0,4}|ajust\w{0,6}|adjust\w{0,5}|modifi\w{0,6}|mov\w{0,3}|deplac\w{0,5}|nouve\w{0,4}|new|steps?|regle|rule
  (?P<name>trains?|entrainer?|apprend(?:re)?|learns?)|train\w{0,3}|entrain\w{0,6}|appr\w{0,9}|learn\w{0,3}|fits?|descente?|passes?|epochs?|epoques?|algo\w{0,6}|poids|weights|model\w?
  (?P<name>counts?|compter?|erreurs|errors|accuracy)|share|proportion|pourcentage|percent\w{0,3}|fraction|score|precision|compt\w{0,4}|nb|nombre|number|how many|combien|erreur|error|mistakes?|fautes?|faux|mal|wrong\w{0,2}|misclassified|taux|rate|ecarts?|differences?
  (?P<name>plots?|draws?|tracer?|dessiner?)|trac\w{0,3}|dessin\w{0,3}|affich\w{0,3}|shows?|displays?|prints?|figure|graph\w{0,5}|tirer?|random\w{0,2}|ajoute|adds?
  (?P<name>loads?|charger?)|charg\w{0,6}|reads?|li(?:t|re)|lecture|import\w{0,2}|donnees|data\w{0,3}
  (?P<name>min|minimum|smallest|plus petite?)|minim\w{0,3}|least|lowest|shortest|petite?s?|bas(?:se)?|nearest|closest|proche
  (?P<name>max|maximum|largest|plus grande?)|maxim\w{0,3}|greatest|biggest|highest|longest|most|best|grande?s?|haute?|meilleure?
  (?P<name>mean|average|moyenne)|moyen|centr\w{0,4}|divi\w{0,4}
  (?P<name>variance)|deviations?|ecarts?|spread|dispersion|squared?s?|carres?
  (?P<name>mediane?)|middle|milieu
  (?P<name>sum|somme)|total|adds?|addition\w{0,3}|ajoute|cumul\w{0,3}|produit|product|dot|combinaison|combination|activation|potentiel
  (?P<name>sorts?|tri|trier?)|sorted|triee?s?|order\w{0,3}|ordre|ordonne\w?|range

no-parameter: |  # stands before a colon or a bracket without being a parameter's name
  <<general>>|<<function-word>>|\d{1,4}|notes?|nb|remarques?|rq|rem|attention|warning|raises?|leve|erreurs?|errors?|exceptions?|affichage|usage|idee|deprecated|version\w{0,8}|default|defaut|optional|optionnel

gives-list: |  # how a result is announced, and under `list-code` how it is written
  (?:(?:la|une|the|an?) )?(?:nouvelle |new )?(?:liste|list|tableau|array)
  (?:les|the) (?:nouveaux |nouvelles |new |updated |final )?(?:poids|weights|coefficients|elements|items)(?= ?(?:$|[.,]|\w{1,12}\.?$))

gives-number: |
  (?:(?:le|un|the|an?) )?(?:nombre|number|entier|integer|booleen|boolean)|[01] (?:ou|or|si|if)|true|vrai

list-code: |
  \[.{0,400}\]|(?:list|sorted)\([^()]{0,200}(?:\([^()]{0,200}\)[^()]{0,100}){0,5}\)

number-code: |
  -?\d|true|false|-?\d if .{1,200} else -?\d|sum\(.{0,200}(?:for|!=).{0,200}\)|(?:int|bool|len)\([^()]{0,200}(?:\([^()]{0,200}\)[^()]{0,100}){0,5}\)

draws: |  # a purpose that code cannot fulfil without one of the names under `drawing`
  (?:trace|dessine|plots?) (?:la|les?|l'|une?|the|an?)|draws? the

drawing: |
  \w{0,30}(?:plt|plot|scatter|draw|trac|dessin|fig|ax|show|affich|print|droite|line|graph|turtle|canvas|forward|random)\w{0,30}

general: |  # fits a comment on any subject
  <<empty-word>>|<<type>>|<<returns>>|<<does>>
  (?:valeur|value|number|element|item|variable|taille|size|longueur|length|positi(?:f|ve)|negati(?:f|ve)|nulle?|vide|entiere?|given|partir|premiere?|derniere?|first|last|produit|somme|nom|name|ligne|row|fichier|file)s?
  etre|avoir|be|have|has|must|doivent|aucune?|rien|none|nothing|pas|not|non|no|plus|moins|deux|two|one|tou(?:te?s?|s)|all|memes?|same|vrai|faux|donne|gives?|zero|entre|between
  def|self|range|len|while|print|true|false|sum|zip|enumerate|append

computes: |  # says what is worked out, but not that it is returned
  ^(?:(?:cette|la|this) (?:fonction|methode|function) (?:qui )?)?(?:calcule|compte|computes?|calculates?|counts?)
  ^(?:genere|engendre|construit|cree|fabrique|generates?|builds?|creates?|makes?)

input: |  # what follows describes the inputs
  a partir (?:de|des|du|d')|en (?:fonction|partant) (?:de|des|du|d')|etant donnee?s?|a l'aide|selon|d'apres
  prend|prenant|recoit|attend|on (?:lui )?(?:donne|passe)|parametres?|arguments?|pour|sur|avec|entre|dont
  (?:de|des|par les|of|of the)(?= (?:deux|trois|two|three) )|d'(?=une? )|(?:of|to)(?= an? )|a(?= une? )|applique|applies
  given|takes?|receives?|from|for|on(?= (?:the|an?) )|with|using|between|parameters?

next-input: |
  ,|\+|et|and|puis|ainsi que?|<<input>>

action: |  # "pour trier la liste" describes no input
  \w{2,20}(?:er|ir|dre|ire) (?:les?|la|l'|une?|des)|que?|affiche|corrige|met|trace|<<returns>>

same-parameters: |
  (?:memes?|same) (?:parametres|arguments|parameters|entrees)|(?:parametres|arguments|parameters) (?:sont |are )?(?:<<reference>>)

reference: |
  voir|cf|idem|comme|les memes|ceux de|identiques|pareils?|see|same|the same|as in

brackets: |
  \([^()]{0,200}\)

formula: |  # names a parameter without saying what it means
  len ?\([^()]{0,40}\)
  \w++ ?(?:[<>]=?|!=) ?-?\d

not-a-name: |  # one-letter words and elisions that would pass for `a`, `l`, `n` or `y`
  (?:[cdjlmnst]|qu)'
  (?:il |n')y a
  (?!^a (?:[a-z]{3,12}s|donne|represente|designe|vaut|contient|correspond|indique) )(?<!, )(?<!et )a(?= (?!et |and |est |is )[a-z]{2})

vague-name: |
  lst|list|liste|tab|les|des|the|val|num|nbr|nombre|avec|with|init|max|min

# ---- The header

title-label: |
  titre(?: du \w{1,12})?|title|intitule|nom du (?:programme|script|fichier|tp|projet)|(?:program|script|file) name

authors-label: |
  aut(?:eur|rice|hor)[\w.·()/-]{0,12}(?: \d| du \w{1,12})?|binome(?: \w{1,3})?|trinome|monome|equipe|team
  (?:etudiant|eleve|student)[\w.·()-]{0,8}(?: \d)?|membres?(?: du \w{1,12})?|members?|noms(?: et prenoms)?|names
  (?:nom[ ,/-]{1,3}(?:et )?)?prenoms?(?: nom)?|(?:<<made>> )?(?:par|by)

name-label: |
  nom|name|groupe|group

date-label: |
  date(?: (?:de|du|of) [\w' ]{1,20})?|<<made>>(?: le| on)?

detail-label: |
  (?:enseignant|prof|professeur|encadrant|tuteur|teacher|instructor|supervisor)e?s?
  cours|ue|matiere|course|formation|filiere|promo|promotion|classe|annee(?: \w{1,15})?|year|licen[cs]e
  version|python|usage|utilisation|remarques?|notes?|nb|ps|attention|todo|sources?|e?-?mail|contact

made: |
  (?:fait|realise|ecrit|cree|code|rendu|redige|termine|modifie|programme|developpe|presente|prepare)e?s?
  written|made|created|done|coded|submitted|modified|updated

signed: |
  (?P<surely>(?:<<made>> (?:en \w{1,10} )?(?:par|by)|^ ?(?:auteur|autrice|author|binome)e?s?)(?= \w))|par|by|de(?= (?-i:[A-Z]))

inline-label: |
  (?<=[ ,(])(?:auteure?s?|autrices?|authors?|date|objet|but|objectif|purpose|binome)(?:\(s\))? ?:

blank-value: |
  x{2,9}|\?{1,9}|todo|a (?:completer|remplir)|<[^<>]{0,40}>|\[[^\[\]]{0,40}\]|%\(\w{1,20}\)s|\$\{?\w{1,20}\}?
  (?:votre |vos |your )?(?:noms?|names?)(?: prenoms?)?|prenom nom|jj/mm/aa(?:aa)?
  none|etudiante?|student|eleve|user|utilisateur|admin\w{0,9}|root|owner|proprietaire|pc|hp|asus|lenovo|acer|dell|moi|nous

address: |
  (?<![.+-])[\w.+-]{1,64}+@[\w-]{1,64}+\.[\w.-]{1,64}+

month: |
  (?:janv?(?:ier|uary)?|fevr?(?:ier)?|feb(?:ruary)?|mars?|march|avr(?:il)?|apr(?:il)?|mai|may|juin|june?)\.?
  (?:juil(?:let)?|july?|aout|aug(?:ust)?|sept?(?:embre|ember)?|oct(?:obre|ober)?|(?:nov|dec)(?:embre|ember)?)\.?

day: |
  (?:[012]?\d|3[01])(?:er|st|nd|rd|th)?

year: |
  (?:19|20)\d\d

date: |
  <<year>> ?[-/._] ?\d\d? ?[-/._] ?\d\d?(?:t\d\d)?|<<year>>[01]\d[0-3]\d
  (?<!version )(?<!python )<<day>>(?:[-/._]| [-/] )<<day>>(?:[-/._]| [-/] )(?:<<year>>|\d\d)|<<day>> [01]\d <<year>>
  (?:<<day>>|premier)[ /-]?(?:of )?<<month>>(?:,?[ /-]?(?:<<year>>|\d\d(?![:h])))?
  <<month>> (?:<<day>>(?:,? (?:\d\d:\d\d:\d\d )?<<year>>)?|<<year>>)|<<year>> <<month>>
  (?:[0-3]\d|(?<=le )\d)/[01]?\d|(?<=le )<<day>>[.-][01]\d|[01]?\d/<<year>>|<<year>>-(?:0\d|1[012])

dated: |  # a date with the words that lead to it
  <<date-lead>>(?:<<weekday>>,? )?<<date>>(?: (?:a |at )?\d\d?[:h]\d\d(?::\d\d)?)?

date-lead: |
  (?:date(?: de \w{1,15})? ?:? ?)?(?:<<made>> (?:a \w{1,20},? )?)?(?:(?:le|on|du|en) )?

weekday: |
  (?:lun|mar|mercre|jeu|vendre|same)di|dimanche|(?:mon|tue|wed|thu|fri|sat|sun)(?:\w{0,3}day)?

partial-date: |
  (?m:^)\d\d?[/.]\d\d?(?m:$)
  (?<!\d[-/])(?<!\d [-/] )<<year>>(?! ?[-/] ?\d)

detail: |  # administrative words, with the name or number that follows them
  (?:groupe?|grp?|td|binome|promo|semestre|semester|annee(?: universitaire)?) ?(?:n[o°] ?)?(?:[a-z]?\d{1,4}[a-z]?|[a-z])
  (?:[lm][123]|licence|master|universite|university|univ|faculte|ecole|iut|polytech|departement)\b<<faculty>>
  (?:n[o°] ?)?\d{5,12}|<<year>>(?: ?[-/] ?\d{2,4})?|erasmus

faculty: |  # the words that follow, short of a list of people
  (?:(?! (?:[\w'-]{1,30} ){2}(?:et|&) [\w'-]{1,30} \w)[^,()]){0,60}

coursework: |  # words of a title that say nothing of the subject
  (?:tp|td|dm|tme|lab|hw|ex(?= ?\d)|exo|exercice|exercise|projet|project|devoir|homework|assignment|partie|part|seance) ?\d{0,3}
  travaux pratiques|rendu|version|finale?|python|py|script|programme|program|fichier|file|note|suite|sujet|module|travail|dirige
  intelligence artificielle|artificial intelligence|ia|informatique|info

not-a-person: |
  <<coursework>>
  intelligence|artificielle|artificial|informatique|computer|science|introduction|algorithme?|travaux|pratiques
  recherche|calcul|simple|spyder|editor|editeur|main|principal|module|tests?|cours|course

common-word: |
  <<function-word>>|non
  (?!domini|veroni|angeli|moni|frederi|henri)\w{2,20}(?:tion|ique|ente|ient|ning|isme|aire|ssage)s?

particle: |
  de|du|des|le|la|van|von|der|den|el|al|ben|da|di|dos|del

code: |  # a line of code commented out
  [\w.]{1,40}\([^ ].{0,200}\)$|\w{1,30} ?= ?[\[\d(]|from [\w.]{1,40} import

off-subject: |  # a heading for the code that follows, an editor's stub, a word to the teacher
  (?:les |des )?(?:imports?|importations?|bibliotheques|librairies|libraries)|on importe
  (?:les |des )?(?:modules?|constantes?|constants|donnees|data|fonctions|functions|variables globales)$
  (?:les |\w{1,12} des )?(?:fonctions?|code|functions?) (?:\w{1,12} ){0,3}(?:fourni|donne|prof|sujet|enonce|provided|given)\w{0,6}(?![^,]{0,40}(?:,| et| and) )
  ceci est un script temporaire|this is a temporary script file|(?:editeur de )?spyder(?: editor)?
  bonjour|monsieur|madame|desolee?s?|merci|sorry|hello|seule?|mon binome|en (?:binome|monome)
  (?:on|nous|je|j'|we) ?(?:n'|ne )?(?:a|ai|avons|did|could) (?:pas|not)

this-script: |
  (?:ce|le|notre|mon|this|the|our) (?:programme|script|fichier|code|module|notebook|program|file) (?!principal|du |de |ne |n')\w{2,20}

about-script: |
  <<this-script>>
  dans ce (?:tp|programme|script|fichier|notebook)|in this \w{1,12}|(?:le but|l'objectif|the (?:goal|aim|purpose))|il s'agit
  ^ ?(?:on|nous|je|we) \w{2,20}|(?:objet|but|objectif|description|purpose|goal) ?:

sentence: |  # tells what the script does, where a title only names it
  <<about-script>>
  (?:program|script|code) (?:to|that|which) \w{2,20}
  (?:programme|script|code) (?:qui|pour|permettant)|permet\w{0,4}|afin d\w?|sert a|pour \w{3,20}(?:er|ir|re)
  ^ ?(?!calcul |recherche |premier|dernier|fichier|cahier)\w{3,20}(?:er|ir|dre) (?:les?|la|l'|une?|des|a)
  ^ ?(?:calcule|cherche|trouve|apprend|applique|realise|implemente|teste|entraine|affiche|trace|contient|determine)
  ^ ?(?:compute|find|learn|train|implement|test|fit|appl(?:y|ie)|plot|solve)s? (?:the|an?)
