# The study of the thesis's appendix C: does it help a tutor to test the robot, or to see its curiosity?
# Run it with: wordref teach study:=chen2017_study participant:=p01

# Each participant gets a folder in this one, which is relative to this file. Without the key, it is
# wordref/studies/<this file's name> under $ROS_HOME.
# folder: participants

practice: {name: practice, minutes: 15, tests: true, curiosity: true}

# Their order is counterbalanced over participants.
scenarios:
  - {name: I, minutes: 10, tests: true, curiosity: true}
  - {name: II, minutes: 10, tests: true, curiosity: false}
  - {name: III, minutes: 10, tests: false, curiosity: true}
  - {name: IV, minutes: 10, tests: false, curiosity: false}
