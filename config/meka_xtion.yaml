# A Meka with an Asus Xtion on its torso, under openni2_camera. Copy this file to describe your own
# robot: every key is optional, and any launch argument may be given a default, as in `language: en`.
camera:
  colour: /camera/rgb/image_raw
  depth: /camera/depth_registered/image_raw
  info: /camera/rgb/camera_info

# Joint limits are those of the Meka's URDF. The camera's place is an estimate: measure yours.
neck:
  topic: /head_controller/joint_trajectory
  pan: {name: head_j1, limits: [-56, 56], speed: 75}  # degrees, and degrees a second
  tilt: {name: head_j0, limits: [-18, 1], speed: 20}
  camera_on: torso
  camera_position: [0.1, 0.0, -0.25]  # metres forward, left and up from the neck
  camera_tilt: -40  # degrees; negative looks down

tutor_seat: [0.0, -0.9, 0.8]  # the tutor's head: metres right, down and forward of the camera
