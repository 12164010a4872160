# Cues are regular expressions over the sentence in lower case, without accents, and with a space
# for each apostrophe, hyphen and punctuation mark. {name} stands for an entry of `pieces`.
# The first intent that matches wins. No noun, colour or stop word belongs in this file.
pieces:
  it_is: (c est|ca c est|cest|c et|c|s est|ce sont|ca|il est|elle est|ils sont|elles sont)
  this: (ca|sa|ceci|cela|la|ici|celui|celle|celui ci|celui la|celle ci|celle la|cet objet|ce truc)
  article: (un|une|des|le|la|les|l|du|de la|de l|de|d|mon|ma|mes|ton|ta|tes|ce|cet|cette|ces)
  asking: (est ce que|est ce qu|est c que|es ce que|esque|eske)
  please: (s il te plait|s il vous plait|stp|svp|merci|maintenant|robot)
  lead: (et|alors|bon|euh|heu|ah|oh|eh|ben|bah|mais|donc|ok|robot|dis moi|dis|maintenant|pardon)
  'no': (non|nan|pas du tout|{it_is} faux|faux|rate|perdu|erreur|tu te trompes|(ce n est|c est) pas ca|pas tout a fait|pas vraiment)
  'yes': (oui|ouais|exact|exactement|bravo|voila$|parfait|super|correct|tres bien|bien|bien joue|tout a fait|{it_is} (bien )?(ca|sa|cela|bien|bon|juste|exact|vrai|correct))

cues:
  undo: ^({lead} |{no} )*(oublie|oublies|oubli|oubliez|oublier|annule|annulez|efface|effacez)( {this}| ce que (j ai|je t ai|je viens de) (dit|dire)| la derniere (lecon|phrase))*( {please})?$
  repeat: ^({lead} )*((tu peux |peux tu |pouvez vous |{asking} tu peux )?(repete|repetes|repeter|repetez|redis)( le| {this})?|pardon|comment|hein|qu est ce que tu as dit|tu as dit quoi)( {please})?$
  mute: ^({lead} )*(n ecoute plus|ecoute plus|arrete d ecouter|arretez d ecouter|coupe (le|ton) micro)( {please})?$
  unmute: ^({lead} )*(ecoute moi a nouveau|ecoute a nouveau|(allume|rallume) (le|ton) micro)( {please})?$
  ask_colour: \b(quel(le)?s? (est (sa|la) )?couleurs?|quoi (sa|la|comme) couleur|(dis|donne) moi (sa|la) couleur)\b
  ask_size: \b(quel(le)?s? (est (sa|la) )?taille|quoi (sa|la|comme) taille)\b
  find: ^({lead} )*((tu sais |sais tu )?ou ({asking} )?(est|es|et|sont|se trouve|se trouvent)( passee?)?|({it_is} ou)|(tu peux |peux tu |{asking} tu peux )?(montres? moi|montrez moi|me montrer|trouve|trouves|trouver|trouvez|cherche|chercher|cherchez)( moi)?|vois tu|{asking} tu vois)( {article})? (?P<words>.+?)( {please})?$
  find_after: ^({lead} )*({article} )?(?P<words>.+?)( {it_is}| est| sont) ou$
  ask: \b(quoi|koi|kwa|cekoi|ckoi|qu est ce|qu es ce|quest ce|kesako|keske|quesaco|comment (ca|sa|il|elle|on|tu) (s |l )?appelles?|comment s appelle|appelles? comment|quel est (cet objet|son nom)|(?<!est )ce que c est|que vois tu)\b|^({lead} )+{this}$
  check: ^({lead} )*({asking}( {this})? {it_is}|est? ce(?! qu)|est (il|elle)|sont (ils|elles))( bien)?( {article})? (?P<words>.+?)( {this})?$
  question: ^({lead} )*({asking}|pourquoi|combien|comment|qui est|quand est|(as|es|sais|connais|peux|veux|aimes) tu)\b
  # What is left is a question only if it ends in a question mark.
  check_if_asked: ^({lead} )*({this} )?({it_is} )?(bien )?({article} )?(?P<words>.+?)( {this}| n est ce pas| non| hein)?$
  ask_if_asked: ^({lead} )*({this}|{it_is})( {this})?$

  agreement: ^({lead} )*{yes}( {yes}| merci| robot)*\b(?=$| {it_is}\b| {article}\b)|^({lead} )*(oui|ouais)( {yes})*\b
  refusal: ^({lead} )*{no}( {no})*\b
  # The denied words run to the end of their clause.
  denial: \b(({this} )?(({it_is}|ce|ceci|cela|il|elle|ils|elles) )?((n est|ne sont|n a|n) )?(et )?(non )?(pas|ni))( du tout| vraiment)?( {article})?\b
  clause: \b(mais|plutot|c est|ce sont|il est|elle est)\b

# Dropped from the end of a word, as in "cette tasse-là".
suffixes: [-là, -la, -ci]
# The lemmatiser misses some feminines, such as "violette" and "grise"; so a word that it knows
# also loses the first of these endings that it has.
endings: {tte: t, e: ''}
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
  muted: je n'écoute plus
  not_understood: je ne comprends pas la question
  paused: on fait une pause
  no_tests: je ne réponds pas aux questions pour l'instant
  too_long: cette phrase est trop longue pour moi
  not_saved: je n'arrive pas à écrire dans ma mémoire
  cannot_see: je n'arrive pas à décrire ce que je vois
