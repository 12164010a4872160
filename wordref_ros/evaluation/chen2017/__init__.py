"""The experiments of Chen's 2017 thesis, chapters 3 to 5, on simulated copies of its data sets."""
