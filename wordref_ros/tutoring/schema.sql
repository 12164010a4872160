-- Format 1 of the memory. `lessons` and `objects` are the truth; the rest can be made again.

CREATE TABLE lessons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    time REAL NOT NULL,  -- seconds since 1970
    language TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('teach', 'confirm', 'correct', 'deny')),
    text TEXT NOT NULL,
    answered TEXT NOT NULL,  -- a JSON list of the robot's words
    audio BLOB
);

CREATE TABLE objects (
    lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
    position INTEGER NOT NULL,
    symbol TEXT,
    angle REAL,  -- degrees
    metres_per_pixel REAL,
    red REAL, green REAL, blue REAL,  -- the background
    mask BLOB,  -- PNG
    crop BLOB,  -- PNG; last, so that reading the columns above skips it
    PRIMARY KEY (lesson, position),
    CHECK ((symbol IS NULL) = (crop IS NOT NULL))
);

CREATE TABLE vectors (
    lesson INTEGER NOT NULL REFERENCES lessons ON DELETE CASCADE,
    position INTEGER NOT NULL,
    signature TEXT NOT NULL,  -- the descriptor's
    adaptive INTEGER NOT NULL,  -- whether it depends on earlier lessons
    vector BLOB NOT NULL,  -- little-endian float32; empty where the view lacks the channel
    PRIMARY KEY (lesson, position, signature)
);

CREATE TABLE snapshots (
    lesson INTEGER PRIMARY KEY,  -- the last one that the learner had learnt
    signature TEXT NOT NULL,  -- the recipe's
    arrays BLOB NOT NULL  -- a .npz file
);

CREATE TABLE notes (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
