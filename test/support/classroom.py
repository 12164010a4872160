"""Four toys before a camera, and a tutor who points at them and types."""

from support.xtion import Xtion
from wordref_ros.ros import topics
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.world import Thing

QUIET = ('shape:=hog', 'hearing:=none', 'voice:=none', 'console:=none', 'curiosity:=none')
TOYS = {
    'un anneau rouge': Thing('ring', 'red', x=-0.2),
    'un lego rouge': Thing('lego', 'red', x=-0.07),
    'un anneau bleu': Thing('ring', 'blue', x=0.07),
    'un lego bleu': Thing('lego', 'blue', x=0.2),
}


class Classroom:
    def __init__(self, graph):
        self.graph = graph
        frame, truth = Renderer().render(list(TOYS.values()))
        self.places = dict(zip(TOYS, truth.centres, strict=True))
        self.camera = Xtion(graph, frame)
        self.beliefs = graph.record(topics.BELIEFS)
        self._point = graph.publisher(topics.POINT)

    def point(self, toy):
        """Point until the robot attends, as a tutor would."""
        since = self.graph.now()

        def attends():
            self._point(topics.Spot(tuple(self.places[toy])))
            latest = self.beliefs[-1] if self.beliefs else None
            return latest and len(latest.objects) == len(TOYS) and latest.focus_time >= since

        self.graph.until(attends, f'the robot to attend to {toy}')

    def say(self, text):
        command = self.graph.wordref('say', text)
        self.graph.until(lambda: command.poll() is not None, 'wordref say to end')
        return command.log.read_text().strip()
