"""The one layer that turns reasons into English or French, and into highlights on the table."""
