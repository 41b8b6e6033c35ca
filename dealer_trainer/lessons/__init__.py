"""The path from never having seen stud to dealing it. Lessons are the TOML files in `units`."""
