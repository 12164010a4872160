<?xml version="1.0" encoding="UTF-8"?>
<!-- For a process that publishes raw images, a camera's driver included. The default shared-memory
     segment is smaller than one VGA image, and most frames are then lost. -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>room_for_images</transport_id>
      <type>SHM</type>
      <segment_size>8388608</segment_size>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="wordref_camera" is_default_profile="true">
    <rtps>
      <userTransports><transport_id>room_for_images</transport_id></userTransports>
      <builtin>
        <discovery_config>
          <leaseAnnouncement><sec>0</sec><nanosec>500000000</nanosec></leaseAnnouncement>
        </discovery_config>
      </builtin>
    </rtps>
  </participant>
</profiles>
