"""What a view can reach during a request, and what answers one that goes wrong."""
