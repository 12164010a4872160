import csv

from support.xtion import Xtion
from wordref_ros.ros import topics
from wordref_ros.simulation.renderer import Renderer
from wordref_ros.simulation.world import Thing
from wordref_ros.studies.participant import Participant, Progress
from wordref_ros.studies.protocol import read_protocol

STUDY = """
folder: people
practice: {name: warmup, minutes: 0.02}
scenarios: [{name: silent, minutes: 10, tests: false}]
"""


def test_a_study_keeps_everything_in_the_participants_folder(graph, tmp_path, ros_home, wordref):
    (tmp_path / 'study.yaml').write_text(STUDY)
    arguments = ['shape:=hog', 'hearing:=none', 'voice:=none', 'console:=none']
    arguments += [f'study:={tmp_path}/study.yaml', 'participant:=007', 'record:=yes']
    Xtion(graph, Renderer().render([Thing('ring', 'red')])[0])
    phases, beliefs = graph.record(topics.PHASE), graph.record(topics.BELIEFS)
    run = graph.publisher(topics.STUDY_RUN)
    robot = graph.wordref('teach', *arguments)

    def reach(number, state):
        graph.until(lambda: phases and (phases[-1].number, phases[-1].state) == (number, state))

    def say(text):
        command = graph.wordref('say', text)
        graph.until(lambda: command.poll() is not None, 'wordref say to end')
        return command.log.read_text().strip()

    reach(1, 'waiting')
    graph.until(lambda: 'recorder' in graph.health, 'the recorder')
    graph.until(lambda: beliefs and beliefs[-1].objects, 'the ring to be seen')
    assert 'being written by another' in wordref('teach', *arguments).refusal
    assert say('un secret') == 'on fait une pause'
    run(True), reach(2, 'waiting')
    run(True), reach(2, 'running')
    assert say('un anneau') == "d'accord, un anneau"
    assert 'pas aux questions' in say("c'est quoi ça ?")
    robot.terminate()
    assert robot.wait(15) == 0

    folder = tmp_path / 'people' / '007'
    counts = [
        len(wordref('lessons', '--memory', db, '--json').json) for db in sorted(folder.glob('*.db'))
    ]
    assert counts == [0, 1]
    with (folder / 'events.csv').open(encoding='utf-8-sig') as file:
        heard = [
            (row['phase'], row['text']) for row in csv.DictReader(file) if row['event'] == 'tutor'
        ]
    assert heard == [('silent', 'un anneau'), ('silent', "c'est quoi ça ?")]
    learnt = wordref(
        'learn', folder / '2-silent', '--memory', tmp_path / 'again.db', '--shape', 'hog', '--json'
    )
    assert learnt.json['lessons'] == 1
    assert not any(b'secret' in file.read_bytes() for file in folder.glob('*/*.mcap'))
    assert not (ros_home / 'wordref').exists()

    participant = Participant(read_protocol(tmp_path / 'study.yaml'), '007', {})
    participant.progress = Progress(done=2)
    participant.save()
    assert 'finished study' in wordref('teach', *arguments).refusal
