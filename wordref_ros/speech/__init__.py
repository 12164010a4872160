"""Sound in and out: devices, endpointing, recognisers and voices."""
