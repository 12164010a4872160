"""Reports: one self-contained page, with CSV files beside it. Nothing here knows the subject."""
