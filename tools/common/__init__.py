"""What the scripts of tools/ and the reference suite share."""
