# The format is explained in fr.yaml.
pieces:
  it_is: (it s|its|it is|this is|that s|thats|that is|this one s|this one is|they re|they are|these are|those are)
  this: (this one|that one|this|that|it|these|those|they|here|there)
  article: (a|an|the|some|any|my|your)
  please: (please|thanks|thank you|now|again|for me|robot)
  can_you: ((can|could|would|will) you( please)?)
  lead: (and|so|well|um+|uh|er|hm+|ah|oh|oops|but|ok|okay|alright|all right|actually|wait|now|hey|robot|please|tell me|sorry)
  firm_no: (no(?! problem| worries)|nope|nah|not at all|(you re|you are) (wrong|mistaken)|i don t think so|{it_is} not (right|true|correct|it))
  mild_no: (not quite|not really|not exactly|almost|({it_is} )?(wrong|incorrect))
  firm_yes: (yes|of course|indeed|uh huh|yeah|yep|yup|exactly|well done|good job|(you re|you are) right)
  mild_yes: (very good|good|great|perfect|excellent|nice|sure|it is$|({it_is} )?(right|correct)|that s it)

cues:
  opener: ^({lead}|{firm_no}|{firm_yes}|very good|good|great|perfect|right|{please})\b
  filler_tag: ^(ok|okay|alright|all right|see|you see|got it|understood)$
  asking_tag: \b(isn t it|aren t they)$

  undo: ^({can_you} )?((forget|ignore|undo|cancel|scratch|delete|erase|remove)( about)?( {this}| what i (just )?said| (the last|that last|that|this) (one|lesson|sentence))?|never mind|nevermind)( {please})?$
  repeat: ^(({can_you} )?(repeat( {this})?|say( {this})? again)|repeat what you said|say it one more time|once more|come again|what did you (just )?say|i didn t (hear|catch|understand)( {this}| you)?)( {please})*$
  repeat_alone: ^(pardon( me)?|sorry|what|huh|excuse me)$
  mute: ^({can_you} )?((stop listening|don t listen|do not listen)( to (me|us))?|mute|mute (yourself|(the|your) (mic|microphone)))( {please})?$
  unmute: ^(start listening( again)?|listen again|unmute)( {please})?$

  ask_colour: \b((what|which)( s| is)?( its| the| their)? colou?rs?|tell me (its|the) colou?r|^(and (the|its)|its) colou?r$)( (is|are|of) (the|my) (?P<subject>.+)$|\b)
  ask_size: \b(what( s| is)?( its| the)? size|how (big|large|small)(?= is| are))( (is|are|of) (the|my) (?P<subject>.+)$|\b)
  ask_shape: \b(what|which)( s| is)?( its| the)? shape\b
  find: ^((do you know |{can_you} tell me )?(where s|wheres|where is|where are|where(?! i ))|({can_you} )?(show me|show(?= the )|find me|find|point to|point at|look for)|(do|can) you see|is there|are there|which (one |object )?is)( {article})? (?P<words>.+?)( is| are)?( {please})?$
  ask: (?<!is )(?<!s )\b(what s|whats|wats|wat is|what (kind of )?(object|thing) is|what do we have|(what|how) (would|do) you call|tell me its name|do you (know|recogni[sz]e) ({this}|its name)$|what is|what are|what was|what am i|what about|how about|what (do |can )?you (see|call|think)|what (this|that|it) is$|what {this}$|(name|describe) (this|that|it)$)\b|\b{it_is} (a )?what$|^(describe|name) (this|that|the) (object|thing|one)|^(and|so) {this}$
  check: ^((is|are|was|isn t|aren t) {this}( one| object| thing)?|(would|could) {this} be|does {this} look like|am i holding)( really)?( {article})? (?P<words>.+)$
  check_subject: ^(is|are) (the|my) (?P<subject>\w+)( {article})? (?P<words>.+)$
  question: ^(why|what(?! an? )|how (many|much|are|do|is)|who (is|s|are)|when (is|do)|which|(do|did|can|could|would|are|have) you)\b
  ask_if_asked: ^({this}|{it_is}( {article})?)$
  check_if_asked: ^({it_is} )?({article} )?(?P<words>.+?)( right| no)?$
  alternatives: \bor\b
  own_answer: ^(({firm_no}|{firm_yes}|well) )?{it_is} {article}\b

  courtesy: ^({lead}|(try|look) again|stop$|be quiet|thanks|thank you( very much)?|hello|hi|bye|goodbye|no problem|no worries|not bad)\b
  refusal: ^({firm_no}\b|{mild_no}(?=$| {it_is}\b))
  agreement: ^({firm_yes}\b|{mild_yes}(?=$| {it_is}\b))
  reservation: ^but\b
  denial: (\b(i )?(don t|do not) think {it_is}|\b({it_is}|({this} )?(is|are|was|s)) (not|no longer|no|neither)|\b({this} )?(isn t|isnt|aren t|arent|ain t|wasn t|can t be|cannot be|(doesn t|does not) look like)|(^|\b(and|but) )not|\bnot(?= an? )|\bnor)( at all| really)?( {article})?\b
  clause: \b(but|rather|{it_is})\b
  negator: \b(not|no|never|neither|cannot|(don|doesn|didn|isn|aren|wasn|can|won|haven|hasn) t)\b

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
  muted: I've stopped listening, unmute me in the console
  not_understood: I don't understand the question
  paused: we are taking a break
  no_tests: I'm not answering questions for now
  unclear: I didn't understand, say it more simply
  too_long: that sentence is too long for me
  too_fast: not so fast, I can't keep up
  too_many_words: I can't learn any more new words
  not_saved: I can't write to my memory
  noted: okay
  say_it: which one?
  there: there
  none_like_it: I see none
  sound_only: I only learn from your voice, say it aloud
  cannot_see: I can't describe what I see
