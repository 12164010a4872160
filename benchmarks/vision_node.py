"""The vision node's CPU time, in its own process, on simulated VGA frames of 8 objects over DDS.

All the while a hand goes from object to object, pointing at each. The figure is the process's whole
CPU time, transport included, for the frames that it understood. It needs Linux and rclpy.
"""

import itertools
import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import rclpy
from sensor_msgs.msg import CameraInfo, Image

from wordref_ros.messages.scene import Scene
from wordref_ros.ros import table, topics
from wordref_ros.ros.domains import private_domain
from wordref_ros.ros.film import camera_info, image_message
from wordref_ros.ros.node import Port
from wordref_ros.ros.setups import resolve
from wordref_ros.simulation.palette import COLOURS
from wordref_ros.simulation.renderer import VGA, Renderer
from wordref_ros.simulation.shapes import SHAPES
from wordref_ros.simulation.world import Hand, Thing, scatter

RATE = 30
SECONDS = 20


def film(depth: bool) -> list[list[Image]]:
    """Render a loop of four seconds, as each frame's messages."""
    toys = [Thing(*names, scale=0.85) for names in zip(list(SHAPES)[:8], COLOURS, strict=False)]
    things = scatter(toys, np.random.default_rng(0))
    hands = [Hand.pointing_at(thing) for thing in things[:4]]
    renderer = Renderer(depth=depth)
    frames = []
    for start, end in itertools.pairwise([hands[-1], *hands]):
        for progress in np.linspace(0, 2, RATE).clip(max=1):
            tip = np.add(start.tip, progress * np.subtract(end.tip, start.tip))
            tip[2] += 0.08 * np.sin(np.pi * progress)
            frame, _ = renderer.render(things, replace(end, tip=tuple(tip)))
            frames.append([image_message(frame.colour, 'rgb8')])
            if frame.depth is not None:
                frames[-1].append(image_message(np.uint16(1000 * frame.depth), '16UC1'))
    return frames


def cpu_seconds(process: subprocess.Popen[bytes]) -> float:
    """Read a process's user and system time, over all its threads."""
    fields = Path(f'/proc/{process.pid}/stat').read_text().rpartition(')')[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf('SC_CLK_TCK')


def measure(setup: str, plan: table.Process) -> str:
    """Stream to a fresh node, and give its row of the table."""
    camera = resolve({'setup': setup}).camera
    frames = itertools.cycle(film(depth=camera.depth is not None))
    port = Port(rclpy.create_node('driver'))
    names = [name for name in (camera.colour, camera.depth) if name]
    publishers = [port.ros.create_publisher(Image, name, 5) for name in names]
    if camera.info:
        info = camera_info(VGA)
        publish_info = port.ros.create_publisher(CameraInfo, camera.info, 5).publish
        port.ros.create_timer(1 / RATE, lambda: publish_info(info))
    scenes: list[Scene] = []
    port.subscribe(topics.SCENE, scenes.append)

    def send() -> None:
        stamp = topics.stamp_of(port.now())
        for publisher, image in zip(publishers, next(frames), strict=True):
            image.header.stamp = stamp
            publisher.publish(image)

    port.ros.create_timer(1 / RATE, send)
    command = [sys.executable, '-m', 'wordref_ros.ros.main', *plan.arguments]
    node = subprocess.Popen(command, env={**os.environ, **plan.environment})
    try:
        while len(scenes) < 4 * RATE and node.poll() is None:
            rclpy.spin_once(port.ros)
        scenes.clear()
        start, cpu = time.monotonic(), cpu_seconds(node)
        while time.monotonic() - start < SECONDS:
            rclpy.spin_once(port.ros)
        cpu = cpu_seconds(node) - cpu
    finally:
        node.terminate()
        node.wait()
        port.ros.destroy_node()
    objects, each = np.median([len(scene.tracks) for scene in scenes]), cpu / len(scenes)
    rate = len(scenes) / SECONDS
    return f'{setup:12}{objects:8.0f}{rate:10.1f}{each * 1e3:12.1f}{each * RATE:19.0%}'


def main() -> None:
    """Print a row for a camera with depth, and one for a webcam."""
    print(f'{"setup":12} objects  frames/s  ms a frame  of a core at 30/s')
    plans = {setup: table.process('vision', {'setup': setup}) for setup in ('meka_xtion', 'webcam')}
    with private_domain() as domain:
        os.environ.update(table.local_environment(), ROS_DOMAIN_ID=str(domain))
        os.environ.update(table.dds_environment(sends_images=True))
        rclpy.init()
        for setup, plan in plans.items():
            print(measure(setup, plan), flush=True)
        rclpy.shutdown()


if __name__ == '__main__':
    main()
