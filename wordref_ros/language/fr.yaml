# Cues are regular expressions over words in lower case, without accents, and with a space for each
# apostrophe, hyphen and punctuation mark. {name} stands for an entry of `pieces`. No noun, colour
# or stop word for the learner belongs in this file.
pieces:
  it_is: (c est|ca c est|cest|c et|c|s est|ce sont|il est|elle est|ils sont|elles sont)
  this: (celui ci|celle ci|celui|celle|cet objet|ce truc|ca|sa|ceci|cela|la|ici)
  article: (un|une|des|le|la|les|l|du|de la|de l|de|d|mon|ma|mes|ton|ta|tes|ce|cet|cette|ces)
  asking: (est ce que|est ce qu|est c que|es ce que|esque|eske)
  please: (s il te plait|s il vous plait|stp|svp|merci|maintenant|encore|robot)
  can_you: (tu peux|peux tu|pouvez vous|tu pourrais|pourrais tu|{asking} tu peux)
  lead: (et|alors|allez|bon|euh|heu|hu?m+|ah|oh|eh|he|oups|ben|bah|mais|donc|ok|okay|d accord|robot|attends|en fait|dis moi|dis|maintenant|pardon|desolee?)
  # A firm yes or no counts before anything; a mild one only alone, or before "c'est".
  firm_no: (non|nan|pas du tout|tu te trompes|tu t es trompee?|tu as tort|t as tort|(ce n est|c est) pas (ca|vrai|bon|exact|correct)( du tout)?|absolument pas|mauvaise reponse|je ne (crois|pense) pas$)
  mild_no: ({it_is} faux|faux|rate|perdu|erreur|presque|pas tout a fait|pas vraiment|pas exactement)
  firm_yes: (oui|ouais|exactement|bravo|tout a fait|tu as raison|bien sur|bonne reponse|absolument$)
  mild_yes: (exact|parfait|super|correct|tres bien|bien joue|bien vu|bien|voila$|{it_is} (bien )?(ca|sa|cela|bien|bon|juste|exact|vrai|correct))

cues:
  # What may come before a command or a question.
  opener: ^({lead}|{firm_no}|{firm_yes}|tres bien|bien|super|parfait|{please}|{this})\b
  # What may end a sentence after a pause: the first leaves it a statement, the second a question.
  filler_tag: ^(d accord|ok|okay|tu vois|tu comprends|compris|quoi|hein)$
  asking_tag: \bn est ce pas$

  # Commands, each a whole clause.
  undo: ^({can_you} )?(oublie|oublis|oublies|oubli|oubliez|oublier|annule|annulez|efface|effacez|supprime|supprimez)( {this}| le| ce que (j ai|je t ai|je viens de) (dit|dire)| (la derniere|cette|la)( lecon| phrase)?| tout)*( {please})?$
  repeat: ^(({can_you} )?(repete|repetes|repeter|repetez|redis)( le| moi| {this}| un peu| ce que tu as dit)*|encore une fois|qu est ce que tu as dit|tu as dit quoi|(je n|j) ai pas (compris|entendu))( {please})*$
  repeat_alone: ^(pardon|comment|hein)$
  mute: ^({can_you} )?((n |ne m )?ecoute (plus|pas)|arrete[zr]? (d|de m|de nous) ecouter|coupe (le|ton) micro)( {please})?$
  unmute: ^(ecoute( moi)? a nouveau|(allume|rallume) (le|ton) micro)( {please})?$

  # Questions, each to the end of its sentence. The first that matches wins.
  ask_colour: \b(quel(le)?s? (est (sa|la) )?couleurs?|quoi (sa|la|comme) couleur|(dis|donne) moi (sa|la) couleur|^(et (sa|la)|sa) couleur$)(( est| a| sont| de)? {article} (?P<subject>.+)$|$| (c|est|sont|a|il|elle|tu|{this}|{please})\b)
  ask_size: \b(quel(le)?s? (est (sa|la) )?taille|quoi (sa|la|comme) taille)(( est| a| fait| de)? {article} (?P<subject>.+)$|\b)
  ask_shape: \b(quel(le)?s? (est (sa|la) )?forme|quoi (sa|la|comme) forme)\b
  find: ^((tu sais |sais tu |{can_you} me dire )?ou ({asking} )?(est|es|et|sont|c est(?! une? )|se trouve|se trouvent|se situe)( passee?)?|{it_is} ou(?! une? )|({can_you} )?(montres? moi|montrez moi|indique moi|designe|montrez?(?= (le|la|les|l) )|me montrer|trouve|trouves|trouver|trouvez|cherche|chercher|cherchez)( moi)?|vois tu|{asking} (tu vois|il y a)|y a t il|(lequel|laquelle|quel objet) est(?! ce)|qu est ce qui est)( {article})? (?P<words>.+?)( {please})?$
  find_after: ^({article} )?(?P<words>.+?)(( {it_is}| est| sont) ou| ou (est|sont) (il|elle|ils|elles))$
  ask: \b((?<!de )quoi|cekoi|ckoi|(c|c est|cest) (koi|kwa|coi|qui|quel objet)|quel objet (est ce|c est)|(dis|donne) moi son nom|qu est que c|kesk|keskece|quesque|comment (appelle t on|appelles tu|ca se nomme)|qu est ce(?! qu (il|elle) est)|qu es ce|quest ce|kesako|keske|quesaco|comment (ca|sa|il|elle|on|tu) (s |l )?appelles?|comment s appelle|appelles? comment|quel est (cet?|son nom|le nom)|(?<!est )ce que (c est|tu vois)( {this})?$|que vois tu)\b|^(decris|nomme)\b|^tu (re)?connais {this}$|^tu le (re)?connais$|^(et|alors) {this}$
  check: ^({asking}( {this})? ({it_is}|est)|s agit il d|est? ce(?! qu)|est (il|elle)|sont (ils|elles))( bien)?( {article})? (?P<words>.+?)( {this})?$
  check_subject: ^({asking} {article} (?P<subject>.+) (est|sont)|{article} (?P<subject>.+) (est (il|elle)|sont (ils|elles)))( bien)?( {article})? (?P<words>.+)$
  question: ^({asking}|pourquoi|combien|comment|qui est|quand est|lequel|laquelle|quel(le)?s? (est|sont))\b|\b(as|es|sais|connais|peux|veux|aimes|vois) tu\b
  # What is left is a question only if it is asked.
  ask_if_asked: ^({this}|{it_is})( {this})?$
  check_if_asked: ^({it_is} )?(bien )?({article} )?(?P<words>.+?)( {this}| non)?$
  alternatives: \bou\b
  # After a question, this shows that the tutor is answering it.
  own_answer: ^(({firm_no}|{firm_yes}|eh bien|ben) )?({it_is} {article}|voici)\b

  # Statements, clause by clause.
  courtesy: ^({lead}|essaie encore|regarde bien$|ca va$|stop$|tais toi|laisse tomber|merci( beaucoup| bien)?|bonjour|bonsoir|salut|coucou|au revoir|pas mal|c est pas (mal|grave)|pas de probleme)\b
  refusal: ^({firm_no}\b|{mild_no}(?=$| {it_is}\b))
  agreement: ^({firm_yes}\b|{mild_yes}(?=$| {it_is}\b))
  reservation: ^mais\b
  denial: (\b(je )?(ne )?(pense|crois) pas (que|qu) (c est|ce soit)|\b({this} )?((ce|il|elle|ils|elles) )?((n est|n etait|ne sont)( absolument| vraiment| meme)? (pas|plus|jamais|ni)|({it_is}|est|sont|c etait) (pas|ni)|n y a (pas|plus|aucune?)|y a pas|n a rien d|tout sauf|ne ressemble pas a)|(^|\b(et|mais) )(non )?pas|\b(et non|non pas|pas(?= une? )|(et )?ni))( du tout| vraiment)?( {article})?\b
  clause: \b(mais|plutot|{it_is})\b
  # One that is left over may turn the sentence round, so it is safer to learn nothing.
  negator: \b(ne|n|pas|non|jamais|aucune?)\b

# Dropped from the end of a word, as in "cette tasse-là".
suffixes: [-là, -la, -ci]
# The lemmatiser misses some feminines, such as "violette" and "grise"; so a word that it knows
# also loses the first of these endings that it has.
endings: {tte: t, ise: is, ée: é}
# The order in which the robot says what it sees.
order: [size, shape, colour]

phrases:
  learnt: d'accord, {words}
  guess: je dirais {words}
  unknown: je ne sais pas
  unknown_noun: je dirais {words}, mais je ne sais pas ce que c'est
  unknown_word: je ne connais pas le mot {words}
  'yes': oui, {words}
  'no': non, je dirais {words}
  found: là, {words}
  not_found: '{words} ? je n''en vois pas'
  denied: d'accord, pas {words}
  tell_me: alors, c'est quoi ?
  wonder: c'est quoi ça ?
  nothing_in_view: je ne vois rien
  which: je ne sais pas de quel objet tu parles, montre-le-moi
  put_it_down: pose-le sur la table, je ne le vois pas bien
  forgotten: j'ai oublié « {words} »
  nothing_to_forget: je n'ai rien à oublier
  nothing_said: je n'ai encore rien dit
  listening: je t'écoute
  muted: je n'écoute plus, rallume le micro dans la console
  not_understood: je ne comprends pas la question
  paused: on fait une pause
  no_tests: je ne réponds pas aux questions pour l'instant
  unclear: je n'ai pas compris, dis-le plus simplement
  too_long: cette phrase est trop longue pour moi
  too_fast: pas si vite, je n'arrive plus à suivre
  too_many_words: je ne peux plus apprendre de nouveaux mots
  not_saved: je n'arrive pas à écrire dans ma mémoire
  noted: d'accord
  say_it: lequel ?
  there: là
  none_like_it: je n'en vois pas
  sound_only: je n'apprends qu'à l'oreille, dis-le à voix haute
  cannot_see: je n'arrive pas à décrire ce que je vois
