"""A simulated table, its objects and a tutor.

Draw a scene as an Xtion would see it::

    from wordref_ros.simulation.renderer import Renderer
    from wordref_ros.simulation.world import Hand, Light, Thing, Viewpoint, scatter

    renderer = Renderer(table='wood', viewpoint=Viewpoint.facing_table(tilt=55), seed=0)
    cup = Thing('cup', 'red', x=-0.1, y=0.05, angle=30)
    car = Thing('car', 'blue', x=0.15, scale=1.3, instance=2)
    frame, truth = renderer.render([cup, car], Hand.pointing_at(cup, skin='brown'), stamp=0.0)

`frame` is all that the robot gets. `truth` has `labels` (1 for the first thing, and so on),
`hand`, `surface`, `fingertip`, `centres` and `plane`, for scoring only.

- Places are metres from the table's centre: x to the robot's right, y towards the tutor, z up.
  `scatter(things, random)` gives things free places and random angles.
- `shapes.SHAPES`, `palette.COLOURS`, `palette.SKINS` and `room.TABLES` list the choices.
  A table may also be an RGB triple.
- `Hand(tip, 'open')` passes over. `Hand.holding(thing)` carries a thing, or holds it up if it
  has a `lift`. `hand.withdrawn(metres)` is the same hand on its way in or out.
- `Viewpoint.facing_table(tilt=90)` looks straight down. A head's camera is turned by assigning
  `renderer.viewpoint = Viewpoint(position, tilt, pan)`; `renderer.light = Light(...)` likewise.
- `Renderer(depth=False)` is a webcam.

`speaker` makes sentences, `session` plays a live tutor, `datasets` simulates the thesis's data
sets, and `tables` writes them to disk.
"""
