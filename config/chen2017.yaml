# The system of Chen's thesis, on the Meka. It sends speech and replies to Google.
learner: nmf
curiosity: mres
shape: pixels
colour: hue
hearing: google
voice: gtts
