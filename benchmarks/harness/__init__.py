"""What the benchmarks share: inputs, clocks, tables, peers, and a tutor for the live robot."""
