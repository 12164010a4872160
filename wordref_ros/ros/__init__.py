"""The nodes. Each converts, calls the core and publishes; nothing else imports ROS."""
