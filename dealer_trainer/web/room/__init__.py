"""The room and rulebooks on offer to a visitor, and the form that describes a room."""
