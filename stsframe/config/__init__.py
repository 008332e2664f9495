"""Configuration: tasks, runs and command-line overrides, composed into whole specs."""
