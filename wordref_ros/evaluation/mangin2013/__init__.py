"""The experiments of Mangin and Oudeyer (2013), on public stand-ins for their data."""
