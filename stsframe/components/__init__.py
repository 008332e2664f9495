"""What a plugin can offer, how it is found, and how a component is built from its settings."""
