"""The robot's view as RViz markers."""

import unicodedata
from typing import Any

from geometry_msgs.msg import Point as RosPoint
from geometry_msgs.msg import Vector3
from rclpy.duration import Duration
from std_msgs.msg import ColorRGBA
from visualization_msgs.msg import Marker, MarkerArray

from wordref_ros.console.annotation import Annotation, Mark
from wordref_ros.console.overlay import GAZE, MEANT, PLAIN
from wordref_ros.messages.camera import Camera, Point

_LIFETIME = Duration(seconds=2).to_msg()  # so that nothing lingers once the camera stops
_LETTER_HEIGHT = 0.02  # metres


def markers(annotation: Annotation, camera: Camera, gaze: Point | None, header: Any) -> MarkerArray:
    """Replace all earlier markers with each object's outline and name, and the line of sight."""
    drawn = [_outline(mark, camera) for mark in annotation.marks]
    drawn += [_name(mark, camera) for mark in annotation.marks if _ascii(mark.name).strip()]
    if gaze is not None:
        arrow = _marker('gaze', 0, Marker.ARROW, GAZE, Vector3(x=0.003, y=0.012, z=0.03))
        arrow.points = [RosPoint(), _point(gaze)]
        drawn.append(arrow)
    everything = [Marker(action=Marker.DELETEALL), *drawn]
    for marker in everything:
        marker.header = header
    return MarkerArray(markers=everything)


def _outline(mark: Mark, camera: Camera) -> Marker:
    colour = MEANT if mark.is_meant else PLAIN
    marker = _marker('objects', mark.track, Marker.LINE_STRIP, colour, Vector3(x=0.003))
    corners = (*mark.outline, mark.outline[0])
    marker.points = [_point(camera.point(*corner, mark.position[2])) for corner in corners]
    return marker


def _name(mark: Mark, camera: Camera) -> Marker:
    size = Vector3(z=_LETTER_HEIGHT)
    marker = _marker('names', mark.track, Marker.TEXT_VIEW_FACING, PLAIN, size)
    words = _ascii(mark.name).split()
    marker.text = '\n'.join(words)  # RViz draws a space far too wide at this size
    left, top, width, _ = mark.box
    x, y, z = camera.point(left + width / 2, top, mark.position[2])
    marker.pose.position = _point((x, y - _LETTER_HEIGHT * (len(words) + 1) / 2, z))
    return marker


def _ascii(text: str) -> str:
    """Drop accents: RViz looks up a glyph for each byte, so it cannot draw UTF-8."""
    return unicodedata.normalize('NFKD', text).encode('ascii', 'ignore').decode()


def _marker(group: str, number: int, kind: int, rgb: tuple[int, int, int], scale: Any) -> Marker:
    red, green, blue = (value / 255 for value in rgb)
    colour = ColorRGBA(r=red, g=green, b=blue, a=1.0)
    return Marker(ns=group, id=number, type=kind, scale=scale, color=colour, lifetime=_LIFETIME)


def _point(point: Point) -> RosPoint:
    x, y, z = map(float, point)
    return RosPoint(x=x, y=y, z=z)
