"""The words, in English and French, by which a roster's headers, titles and totals are told from its people.

All are matched against text folded by `name_key`.
"""

import re

FILLER = re.compile(
    "s|d|l|a|de|du|des|la|le|les|et|en|pour|of|the|and|for|in|your|you|votre|vos|ton|what|is|whats|please|enter|type|"
    r"write|give|quel|quels|est|sont|veuillez|indiquer|indiquez|saisir|entrez|required|obligatoire|legal|q?\d+"
)
PEOPLE = re.compile(
    "(student|trainee|participante?|learner|pupil|attendee|candidate?|employee?|dealer|(team|crew|staff)?member|staff|"
    "associate|applicant|respondent|registrant|person(ne)?|people|stagiaire|eleve|etudiante?|apprenante?|croupier|"
    "membre|salariee?|collaborateur|inscrite?)s?"
)
# The heads of columns that hold no name.
OTHER_COLUMN = re.compile(
    "(shift|e?mail|courriel|address|adresse|phone|telephone|tel|mobile|id|badge|number|numero|matricule|role|position|"
    "poste|job|dept|department|service|section|group|groupe|class|classe|equipe|site|location|property|city|ville|"
    "date|timestamp|horodateur|time|status|statut|level|niveau|score|grade|note|comment|commentaire|signature|game|"
    "username|login|manager|supervisor|instructor|horaire|age|experience)s?"
)
# One of these makes a line a title.
TITLE = re.compile(
    "roster|attendance|trainees|students|participants|attendees|dealers|stagiaires|eleves|etudiants|apprenants|"
    r"emargement|exported|generated|printed|imprimee?|confidential|gradebook|enroll?ments?|academy|(19|20)\d\d"
)
# These are surnames too, so it takes more than one, or a sentence's small letters.
SCHOOL = re.compile(
    "class|classe|course|cours|list|liste|training|formation|session|group|groupe|promotion|school|ecole|report|export|"
    "sheet|feuille|sign|presence|cohort|intake|shift|team|table|room|salle|section|meeting|activities|summary|casino|"
    "stud|poker|razz|dealer|dealing|new|day|swing|grave|night|morning|evening|weekend|matin|soir|nuit|jour|week|"
    "spring|summer|autumn|fall|winter|printemps|ete|automne|hiver|(mon|tues|wednes|thurs|fri|satur|sun)day|"
    "lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche|january|february|september|october|november|december"
)
# Those of them that make a person's name even together, as in Summer Day.
ALSO_NAMES = re.compile("summer|autumn|winter|spring|fall|january|day|night|grave|week|friday|cours|salle|list")
# What a column beside whole names may say of each, apart from the words above.
PERSONAL_FACT = re.compile(
    "yes|no|oui|non|paid|unpaid|payee?|presente?|absente?|enrolled|inscrite?|confirmed|confirmee?|attending|active|"
    "beginner|debutante?|intermediate|advanced|blackjack|roulette|craps|baccarat|holdem|omaha|floor|cage|pit|"
    "days|nights|graveyard|afternoon|full|part|red|blue|green|yellow|rouge|bleu|vert|jaune|[a-z]"
)
# A whole line that a gradebook, a form or a printer adds.
ADDED_LINE = re.compile(
    r"me|moi|(absente?|presente?|excusee?|late|withdrawn)s?|wait(ing)? ?list|liste d.attente|"
    r"#.*|(grand |sub ?)?totals?\b.*|points?( possibles?)?|(due )?date|max(imum)? (points|score|grade)|range|"
    r"(\w+ )?average( \w+)?|moyenne\b.*|(test|demo|preview) (student|user)|student,? test|"
    r".*(previewuser|zzdemo|notetaker|otter\.ai|read\.ai).*|"
    r"etudiant,? test|test,? etudiant|(open-ended )?response|\{.*|\W*(page|p\.) ?\d.*|(end of|fin d[eu]) .*|"
    r"\W*(continued|suite)\b.*|(instructor'?s? )?signature.*|(no\.?|number|nombre|effectif)\b.*\d.*|"
    rf"\d+ (\w+ )?({PEOPLE.pattern}|names?|noms?|rows?|records?|lignes?|responses?|reponses?|enrolled)\b.*"
)
# A cell that says its row's person runs the class, or is not coming.
STAFF = re.compile(
    r"(non-editing )?teacher|instructor|(co-)?organi[sz]er|(co-)?host|teaching assistant|observer|designer|"
    r"enseignante?( non editeur)?|format(eur|rice)|organisat(eur|rice)|.*\((host|hote|organi[sz]er)\)"
)
NOT_COMING = re.compile("not attending|dropped|withdrawn|cancell?ed|refunded|declined|annulee?|desinscrite?|abandon")
# How a message around a list begins, and how it ends.
GREETING = re.compile(r"(hi|hello|dear|good (morning|afternoon|evening)|bonjour|bonsoir)( |\W*$)")
SIGN_OFF = re.compile(
    r"((best|kind|warm) )?(regards|wishes)\W*|((many )?thanks|thank you|cheers|sincerely|merci|"
    r"(bien )?cordialement|bien a vous)\W*"
)
