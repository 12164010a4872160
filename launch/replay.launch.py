"""Replay a bag through the nodes: `ros2 launch wordref replay.launch.py bag:=PATH name:=value ...`.

It is the robot of teach.launch.py, with the bag in place of its camera and its tutor.
"""

from pathlib import Path

from launch.actions import DeclareLaunchArgument, IncludeLaunchDescription
from launch.launch_description_sources import PythonLaunchDescriptionSource

from launch import LaunchDescription


def generate_launch_description() -> LaunchDescription:
    """Require a bag, and take every other argument of the robot's."""
    robot = PythonLaunchDescriptionSource(str(Path(__file__).with_name('teach.launch.py')))
    bag = DeclareLaunchArgument(
        'bag', description='a rosbag2 folder, or a .mcap, .db3 or .bag file'
    )
    return LaunchDescription([bag, IncludeLaunchDescription(robot)])
