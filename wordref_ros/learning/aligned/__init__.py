"""The default learner, which aligns each word of a sentence with one channel of one object.

A word names nothing, or a region of one channel; a few words name two. Three kinds of evidence
bear on that, and `inference` passes messages among them until they agree:

- `regions`: a name is said of things that are alike, and of most such things.
- `slots`: an object gets one word for each channel, and words side by side share their object.
- `order`: words that come in the same places have the same role.

`experience` keeps the lessons, and `channel` the beliefs. `schedule` picks the words that new
lessons reopen, `review` a bounded sample of their uses, and `polysemy` splits a word in two.
`meanings` turns the result into names and confidences, which `confounds` holds back in the first
lessons, and `doubts` into curiosity.
"""

from wordref_ros.learning.aligned.learner import AlignedLearner

__all__ = ['AlignedLearner']
