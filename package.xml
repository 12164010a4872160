<?xml version="1.0"?>
<?xml-model href="http://download.ros.org/schema/package_format3.xsd" schematypens="http://www.w3.org/2001/XMLSchema"?>
<package format="3">
  <name>wordref</name>
  <version>0.1.0</version>
  <description>A robot learns words from a person who shows it objects and talks.</description>
  <maintainer email="maintainers@wordref.example">wordref maintainers</maintainer>
  <license>Apache-2.0</license>

  <exec_depend>ament_index_python</exec_depend>
  <exec_depend>diagnostic_msgs</exec_depend>
  <exec_depend>geometry_msgs</exec_depend>
  <exec_depend>launch</exec_depend>
  <exec_depend>launch_ros</exec_depend>
  <exec_depend>rcl_interfaces</exec_depend>
  <exec_depend>rclpy</exec_depend>
  <exec_depend>ros2launch</exec_depend>
  <exec_depend>rosgraph_msgs</exec_depend>
  <exec_depend>sensor_msgs</exec_depend>
  <exec_depend>std_msgs</exec_depend>
  <exec_depend>trajectory_msgs</exec_depend>
  <exec_depend>visualization_msgs</exec_depend>

  <!--
    `make ros` installs the other dependencies into a virtual environment, and newer versions of
    these where needed. The keys python3-huggingface-hub-pip, python3-onnxruntime-pip and
    python3-rosbags-pip are left out on purpose. On Ubuntu 24.04 rosdep refuses them (PEP 668) unless
    told to break system packages, and pip, run as root, may then bring a NumPy 2 that ROS's
    compiled packages cannot load.
  -->
  <exec_depend>python3-aiohttp</exec_depend>
  <exec_depend>python3-filelock</exec_depend>
  <exec_depend>python3-gtts</exec_depend>
  <exec_depend>python3-jinja2</exec_depend>
  <exec_depend>python3-joblib</exec_depend>
  <exec_depend>python3-matplotlib</exec_depend>
  <exec_depend>python3-numba</exec_depend>
  <exec_depend>python3-numpy</exec_depend>
  <exec_depend>python3-opencv</exec_depend>
  <exec_depend>python3-pil</exec_depend>
  <exec_depend>python3-pyaudio</exec_depend>
  <exec_depend>python3-regex</exec_depend>
  <exec_depend>python3-requests</exec_depend>
  <exec_depend>python3-scipy</exec_depend>
  <exec_depend>python3-sklearn</exec_depend>
  <exec_depend>python3-soundfile</exec_depend>
  <exec_depend>python3-tqdm</exec_depend>
  <exec_depend>python3-venv</exec_depend>
  <exec_depend>python3-yaml</exec_depend>

  <test_depend>builtin_interfaces</test_depend>
  <test_depend>python3-hypothesis</test_depend>
  <test_depend>python3-mypy</test_depend>
  <test_depend>python3-packaging</test_depend>
  <test_depend>python3-psutil</test_depend>
  <test_depend>python3-pytest</test_depend>
  <test_depend>python3-pytest-xdist</test_depend>
  <test_depend>python3-selenium</test_depend>
  <test_depend>python3-setuptools</test_depend>

  <export>
    <build_type>ament_python</build_type>
  </export>
</package>
