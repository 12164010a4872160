rosbag2_bagfile_information:
  version: 5
  storage_identifier: mcap
  starting_time:
    nanoseconds_since_epoch: 1700000000000000000
  duration:
    nanoseconds: 2600000000
  message_count: 20
  topics_with_message_count:
  - topic_metadata:
      name: /wordref/conditions
      type: std_msgs/msg/String
      serialization_format: cdr
      offered_qos_profiles: ''
    message_count: 1
  - topic_metadata:
      name: /camera/rgb/camera_info
      type: sensor_msgs/msg/CameraInfo
      serialization_format: cdr
      offered_qos_profiles: ''
    message_count: 1
  - topic_metadata:
      name: /camera/rgb/image_raw/compressed
      type: sensor_msgs/msg/CompressedImage
      serialization_format: cdr
      offered_qos_profiles: ''
    message_count: 4
  - topic_metadata:
      name: /camera/depth_registered/image_raw/compressedDepth
      type: sensor_msgs/msg/CompressedImage
      serialization_format: cdr
      offered_qos_profiles: ''
    message_count: 4
  - topic_metadata:
      name: /wordref/point
      type: geometry_msgs/msg/PointStamped
      serialization_format: cdr
      offered_qos_profiles: ''
    message_count: 2
  - topic_metadata:
      name: /wordref/utterance
      type: std_msgs/msg/String
      serialization_format: cdr
      offered_qos_profiles: ''
    message_count: 1
  - topic_metadata:
      name: /wordref/reply
      type: std_msgs/msg/String
      serialization_format: cdr
      offered_qos_profiles: ''
    message_count: 3
  - topic_metadata:
      name: /wordref/lesson
      type: std_msgs/msg/String
      serialization_format: cdr
      offered_qos_profiles: ''
    message_count: 2
  - topic_metadata:
      name: /wordref/heard
      type: std_msgs/msg/String
      serialization_format: cdr
      offered_qos_profiles: ''
    message_count: 2
  compression_format: ''
  compression_mode: ''
  relative_file_paths:
  - format1_0.mcap
  files:
  - path: format1_0.mcap
    starting_time:
      nanoseconds_since_epoch: 1700000000000000000
    duration:
      nanoseconds: 2600000000
    message_count: 20
