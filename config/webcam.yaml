# A laptop's webcam, looking at objects on a plain background.
local: true
camera:
  source: webcam
  device: 0
  colour: /camera/rgb/image_raw
  depth: null
  info: null
