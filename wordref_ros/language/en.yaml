# The format is explained in fr.yaml.
pieces:
  it_is: (it s|its|it is|this is|that s|thats|that is|this one s|this one is|they re|they are|these are|those are)
  this: (this|that|it|these|those|they|this one|that one|here|there)
  article: (a|an|the|some|any|my|your)
  please: (please|thanks|thank you|now|for me|robot)
  lead: (and|so|well|um|uh|er|ah|oh|but|ok|okay|now|hey|robot|please|tell me|sorry)
  'no': (no|nope|nah|not quite|not really|not at all|({it_is} |you re |you are )?(wrong|incorrect|not right|not it|not correct))
  'yes': (yes|yeah|yep|exactly|well done|good job|very good|good|great|perfect|({it_is} |you re |you are )?(right|correct)|that s it)

cues:
  undo: ^({lead} |{no} )*(forget|undo|cancel|scratch|delete|erase)( about)?( {this}| what i (just )?said| the last (one|lesson|sentence))?( {please})?$
  repeat: ^({lead} )*(((can|could) you )?(please )?(repeat( {this})?|say( {this})? again)|pardon( me)?|sorry|come again|what|what did you (just )?say)( {please})?$
  mute: ^({lead} )*(stop listening|don t listen|do not listen|mute|mute (yourself|(the|your) (mic|microphone)))( {please})?$
  unmute: ^({lead} )*(start listening|listen again|unmute)( {please})?$
  ask_colour: \b((what|which)( s| is)?( its| the| their)? colou?rs?|tell me (its|the) colou?r)\b
  ask_size: \b(what( s| is)?( its| the)? size|how (big|large|small) (is|are))\b
  find: ^({lead} )*((do you know )?(where s|wheres|where is|where are|where)|((can|could) you )?(show me|find me|find|point to|point at|look for)|(do|can) you see|is there|are there)( {article})? (?P<words>.+?)( is| are)?( {please})?$
  ask: \b(what s|whats|wats|what is|what are|what was|what about|how about|what do you (see|call|think)|what (this|that|it) is|what {this}|name (this|that|it))\b|\b{it_is} (a )?what$|^({lead} )+{this}$
  check: ^({lead} )*(is|are|isn t|aren t) {this}( one)?( really)?( {article})? (?P<words>.+)$
  question: ^({lead} )*(why|how (many|much|are|do|is)|who (is|s|are)|when (is|do)|which|(do|did|can|could|would|are|have) you|is the|are the)\b
  check_if_asked: ^({lead} )*({it_is} )?({article} )?(?P<words>.+?)( isn t it| right| no)?$
  ask_if_asked: ^({lead} )*({this}|{it_is}( {article})?)$

  agreement: ^({lead} )*{yes}( {yes}| thanks| robot)*\b(?=$| {it_is}\b| {article}\b)|^({lead} )*(yes|yeah|yep)( {yes})*\b
  refusal: ^({lead} )*{no}( {no})*\b
  denial: \b(({it_is} |and )?(not|nor)|{it_is} no|({this} )?(isn t|isnt|aren t|arent|ain t))( at all| really)?( {article})?\b
  clause: \b(but|rather|{it_is})\b

suffixes: []
endings: {}
order: [size, colour, shape]

phrases:
  learnt: okay, {words}
  guess: I would say {words}
  unknown: I don't know
  unknown_noun: I would say {words}, but I don't know what it is
  unknown_word: I don't know the word {words}
  'yes': yes, {words}
  'no': no, I would say {words}
  found: there, {words}
  not_found: '{words}? I see none'
  denied: okay, not {words}
  tell_me: then what is it?
  wonder: what is this?
  nothing_in_view: I don't see anything
  which: I don't know which object you mean, point at it
  put_it_down: put it down on the table, I can't see it well
  forgotten: I forgot "{words}"
  nothing_to_forget: I have nothing to forget
  nothing_said: I haven't said anything yet
  listening: I'm listening
  muted: I've stopped listening
  not_understood: I don't understand the question
  paused: we are taking a break
  no_tests: I'm not answering questions for now
  too_long: that sentence is too long for me
  not_saved: I can't write to my memory
  cannot_see: I can't describe what I see
