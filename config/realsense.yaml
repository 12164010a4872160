# An Intel RealSense under realsense2_camera, started with align_depth.enable:=true enable_sync:=true.
camera:
  colour: /camera/camera/color/image_raw
  depth: /camera/camera/aligned_depth_to_color/image_raw
  info: /camera/camera/color/camera_info
