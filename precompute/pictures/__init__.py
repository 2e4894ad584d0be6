"""Pictures: read from files, segmented, simulated or drawn."""
