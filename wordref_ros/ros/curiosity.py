"""The curiosity node: scenes and beliefs in; gaze, neck commands and questions out."""

import rclpy.node
from rclpy.duration import Duration
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import JointState
from trajectory_msgs.msg import JointTrajectory, JointTrajectoryPoint

from wordref_ros.curiosity.gaze import Gaze
from wordref_ros.curiosity.head import Head, Move
from wordref_ros.messages.beliefs import Wonder
from wordref_ros.messages.scene import Scene
from wordref_ros.messages.study import Phase
from wordref_ros.ros import topics
from wordref_ros.ros.node import Node
from wordref_ros.ros.setups import NONE, Setup

_PERIOD = 0.1  # seconds


class CuriosityNode(Node):
    """Decides where the robot looks, and when it asks."""

    def __init__(self, ros: rclpy.node.Node, setup: Setup) -> None:
        super().__init__(ros, setup)
        self._gaze = Gaze(curious=setup.curiosity != NONE and setup.study == NONE)
        self._head = Head(setup.neck, setup.tutor_seat)
        self._frame_id = ''
        self._look_at = self.publisher(topics.LOOK_AT)
        self._wonder = self.publisher(topics.WONDER)
        self._trajectory = None
        if setup.head == 'trajectory':
            self._trajectory = ros.create_publisher(JointTrajectory, setup.neck.topic, 10)
        self.subscribe(topics.SCENE, self._see)
        self.subscribe(topics.BELIEFS, lambda beliefs: self._gaze.believe(beliefs, self.now()))
        self.subscribe(topics.TUTOR_HEAD, lambda spot: self._head.see_tutor(spot.point, self.now()))
        self.subscribe(topics.REPLY, lambda reply: self._gaze.hear(reply, self.now()))
        self.subscribe(topics.TALKING, lambda on: self._gaze.notice('tutor', on, self.now()))
        self.subscribe(topics.SPEAKING, lambda on: self._gaze.notice('robot', on, self.now()))
        if setup.study != NONE:
            self.subscribe(topics.PHASE, self._enter)
        ros.create_subscription(JointState, '/joint_states', self._feel, qos_profile_sensor_data)
        ros.create_timer(_PERIOD, self._look)

    def _enter(self, phase: Phase) -> None:
        self._gaze.curious = phase.curiosity and phase.state == 'running'

    def _see(self, scene: Scene) -> None:
        self._frame_id = scene.frame_id
        self._head.take_frame(scene.stamp, self.now())
        self._gaze.see(scene, self.now())

    def _feel(self, joints: JointState) -> None:
        self._head.feel(dict(zip(joints.name, joints.position, strict=False)), self.now())

    def _look(self) -> None:
        now = self.now()
        glance = self._gaze.decide(now)
        target = self._head.locate(glance.point, now)
        self._look_at(topics.Spot(self._head.in_camera(target, now), self._frame_id, now))
        if glance.ask_about is not None:
            self._wonder(Wonder(glance.ask_about))
        if self._trajectory is not None and (move := self._head.turn_to(target, now)):
            self._trajectory.publish(_trajectory(move))


def _trajectory(move: Move) -> JointTrajectory:
    point = JointTrajectoryPoint(
        positions=list(move.positions.values()),
        time_from_start=Duration(seconds=move.duration).to_msg(),
    )
    return JointTrajectory(joint_names=list(move.positions), points=[point])
