"""What the scripts that rebuild the bundled models share."""
