"""The default segmenter."""

from wordref_ros.errors import WordrefError
from wordref_ros.messages.camera import Frame
from wordref_ros.vision.segmentation.backdrop import segment_on_backdrop
from wordref_ros.vision.segmentation.protocol import Segmentation, Workspace
from wordref_ros.vision.segmentation.tabletop import Tabletop


class Auto:
    """Things on a table where there is depth, else things on a plain background.

    Args:
        workspace: With depth, only what is in this box counts; metres, camera optical frame.
        live: Frames come from a camera, so what reaches in from the border is the tutor's arm.
            A photograph's subject may touch the border.
        seed: For the search for planes.
    """

    def __init__(
        self, workspace: Workspace | None = None, live: bool = False, seed: int = 0
    ) -> None:
        if workspace and not all(low < high for low, high in zip(*workspace, strict=True)):
            raise WordrefError(
                f'the workspace {workspace} is empty; give its lowest corner, then its highest'
            )
        if seed < 0:
            raise WordrefError(f'seed must not be negative, as {seed} is')
        self._live = live
        self._tabletop = Tabletop(workspace, seed)

    def segment(self, frame: Frame) -> Segmentation:
        """Find the objects of the next frame."""
        if frame.depth is None:
            return segment_on_backdrop(frame.colour, live=self._live)
        return self._tabletop.segment(frame.colour, frame.depth, frame.camera)
