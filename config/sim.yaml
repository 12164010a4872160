# A simulated table and tutor. It downloads nothing and leaves the user's memory alone.
local: true
shape: hog
hearing: none
memory: temporary
camera:
  source: sim
