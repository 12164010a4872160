"""What the camera sees, made small for people to watch."""

from dataclasses import dataclass

from wordref_ros.messages.camera import Camera
from wordref_ros.messages.scene import Scene


@dataclass(frozen=True)
class Preview:
    """A frame with its own scene, so that outlines never lag behind the picture.

    Attributes:
        jpeg: The picture, which may have fewer pixels than the camera.
        camera: The full frame's geometry, in whose pixels the scene is given.
        scene: What vision found in it.
    """

    jpeg: bytes
    camera: Camera
    scene: Scene
